/-!
# Nine Men's Morris

The rules of the game, and what it means that the game is a draw. The theorem is stated in these terms alone.

    7  +--------+--------+
    6  |  +-----+-----+  |
    5  |  |  +--+--+  |  |
    4  +--+--+     +--+--+
    3  |  |  +--+--+  |  |
    2  |  +-----+-----+  |
    1  +--------+--------+
       a  b  c  d  e  f  g
-/

namespace Morris

inductive Point
  | a7 | d7 | g7 | g4 | g1 | d1 | a1 | a4
  | b6 | d6 | f6 | f4 | f2 | d2 | b2 | b4
  | c5 | d5 | e5 | e4 | e3 | d3 | c3 | c4
  deriving DecidableEq

open Point in
def points : List Point :=
  [a7, d7, g7, g4, g1, d1, a1, a4, b6, d6, f6, f4, f2, d2, b2, b4, c5, d5, e5, e4, e3, d3, c3, c4]

open Point in
/-- The eight horizontal and the eight vertical lines, each from one end to the other. -/
def lines : List (Point × Point × Point) :=
  [(a7, d7, g7), (b6, d6, f6), (c5, d5, e5), (a4, b4, c4), (e4, f4, g4), (c3, d3, e3), (b2, d2, f2), (a1, d1, g1),
   (a1, a4, a7), (b2, b4, b6), (c3, c4, c5), (d1, d2, d3), (d5, d6, d7), (e3, e4, e5), (f2, f4, f6), (g1, g4, g7)]

/-- Two points are adjacent if one is the middle of a line and the other is an end of it. -/
def adjacent (p q : Point) : Bool :=
  lines.any fun (a, b, c) => (p = b && (q = a || q = c)) || (q = b && (p = a || p = c))

/-- A mill is a line whose three points are all `owned`. This counts those that pass through `p`. -/
def millsThrough (owned : Point → Bool) (p : Point) : Nat :=
  lines.countP fun (a, b, c) => (p = a || p = b || p = c) && owned a && owned b && owned c

def inMill (owned : Point → Bool) (p : Point) : Bool := millsThrough owned p > 0

inductive Colour
  | white | black
  deriving DecidableEq

def Colour.other : Colour → Colour
  | white => black
  | black => white

/-- The standard game has nine stones a side and flying, and neither of the other two. -/
structure Rules where
  stones : Nat
  flying : Bool
  /-- Whether a player may decline a capture. -/
  captureOptional : Bool
  /-- Whether a move that closes two mills earns two captures, and not just one. -/
  doubleMillTakesTwo : Bool

structure Position where
  board : Point → Option Colour
  /-- The stones that a side has yet to place. -/
  hand : Colour → Nat
  turn : Colour

def start (rules : Rules) : Position :=
  { board := fun _ => none, hand := fun _ => rules.stones, turn := .white }

namespace Position

def owns (s : Position) (side : Colour) (p : Point) : Bool := s.board p = some side

def pointsOf (s : Position) (side : Colour) : List Point := points.filter (s.owns side)

def emptyPoints (s : Position) : List Point := points.filter fun p => s.board p = none

/-- The stones that a side has left, on the board and in hand. -/
def stones (s : Position) (side : Colour) : Nat := (s.pointsOf side).length + s.hand side

def put (s : Position) (p : Point) : Position :=
  { s with board := fun q => if q = p then some s.turn else s.board q }

def remove (s : Position) (p : Point) : Position :=
  { s with board := fun q => if q = p then none else s.board q }

def takeFromHand (s : Position) : Position :=
  { s with hand := fun side => if side = s.turn then s.hand side - 1 else s.hand side }

def endTurn (s : Position) : Position := { s with turn := s.turn.other }

/-- The stones that the mover may capture: those outside mills, or any if all are in mills. -/
def capturable (s : Position) : List Point :=
  let all := s.pointsOf s.turn.other
  let outsideMills := all.filter fun p => !inMill (s.owns s.turn.other) p
  if outsideMills = [] then all else outsideMills

/-- The ways to end a turn in which the mover has earned so many captures. They are made one at a time, so the first can
open a mill to the second. The mover stops early if the other side has no stone on the board, or by choice if the rules
allow that. -/
def capture (s : Position) (rules : Rules) : (earned : Nat) → List Position
  | 0 => [s.endTurn]
  | earned + 1 =>
    (if rules.captureOptional ∨ s.pointsOf s.turn.other = [] then [s.endTurn] else []) ++
      s.capturable.flatMap fun victim => (s.remove victim).capture rules earned

/-- The ways to end a move by putting a stone on `p`. Each mill that this closes earns a capture, up to the rules'
limit. -/
def arrive (s : Position) (rules : Rules) (p : Point) : List Position :=
  let s := s.put p
  s.capture rules (min (millsThrough (s.owns s.turn) p) (if rules.doubleMillTakesTwo then 2 else 1))

/-- The positions after each legal move. The mover places a stone while any is in hand. After that the mover slides a
stone to an adjacent empty point or, with exactly three stones and if the rules allow it, flies to any empty point. -/
def moves (s : Position) (rules : Rules) : List Position :=
  if s.hand s.turn > 0 then
    s.emptyPoints.flatMap (s.takeFromHand.arrive rules)
  else
    let mayFly := rules.flying && (s.pointsOf s.turn).length = 3
    (s.pointsOf s.turn).flatMap fun source =>
      (s.emptyPoints.filter fun target => mayFly || adjacent source target).flatMap ((s.remove source).arrive rules)

/-- The side to move has lost if it has fewer than three stones, or no move. -/
def Lost (s : Position) (rules : Rules) : Prop := s.stones s.turn < 3 ∨ s.moves rules = []

end Position

/-- `side` can force a win, in finitely many moves, whatever the other side plays. -/
inductive CanForceWin (rules : Rules) (side : Colour) : Position → Prop
  /-- The other side has lost. -/
  | won {s : Position} : s.turn ≠ side → s.Lost rules → CanForceWin rules side s
  /-- It is this side's turn, it has not lost, and one of its moves keeps the win. -/
  | someMove {s t : Position} :
    s.turn = side → ¬s.Lost rules → t ∈ s.moves rules → CanForceWin rules side t → CanForceWin rules side s
  /-- It is the other side's turn, and none of its moves escapes. -/
  | everyMove {s : Position} :
    s.turn ≠ side → (∀ t ∈ s.moves rules, CanForceWin rules side t) → CanForceWin rules side s

/-- The game is a draw if neither side can force a win from the start. -/
def Draw (rules : Rules) : Prop :=
  ¬CanForceWin rules .white (start rules) ∧ ¬CanForceWin rules .black (start rules)

end Morris
