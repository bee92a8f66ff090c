import Morris.Game

/-!
# The command `examples`

Ties `Game.lean` to the game that people play. The build checks the worked positions, and the command compares the
numbers of move sequences from the start with the known ones.
-/

open Morris Point

def standard : Rules := { stones := 9, flying := true, captureOptional := false, doubleMillTakesTwo := false }

def noFlying : Rules := { standard with flying := false }

def tournament : Rules := { standard with doubleMillTakesTwo := true }

def mayDecline (rules : Rules) : Rules := { rules with captureOptional := true }

/-- A position with White to move, and as many stones in each hand. -/
def position (white black : List Point) (hand := 0) : Position :=
  { board := fun p => if p ∈ white then some .white else if p ∈ black then some .black else none
    hand := fun _ => hand, turn := .white }

/-- Each of White's moves, as the point that it leaves, the point that it reaches and the points that it captures. Two
captures that can be made in either order are one move. -/
def movesOf (rules : Rules) (s : Position) : List (List Point) :=
  List.eraseDups <| (s.moves rules).map fun t =>
    (s.pointsOf .white).removeAll (t.pointsOf .white) ++ (t.pointsOf .white).removeAll (s.pointsOf .white) ++
      (s.pointsOf .black).removeAll (t.pointsOf .black)

def placementsOn (p : Point) (s : Position) (rules := standard) : List (List Point) :=
  (movesOf rules s).filter (·.head? = p)

-- The board has 32 edges, and each point lies on two lines.
#guard (points.flatMap fun p => points.filter (adjacent p)).length = 2 * 32
#guard points.all fun p => lines.countP (fun (a, b, c) => p ∈ [a, b, c]) = 2

-- Four stones slide along the lines to empty points. They neither jump nor cross the centre.
#guard movesOf standard (position [a7, g1, d6, c4] [d7, d1, f6, b4]) =
  [[a7, a4], [g1, g4], [d6, b6], [d6, d5], [c4, c5], [c4, c3]]

-- Each of three stones flies to each of the 17 empty points, if the rules allow it.
#guard (movesOf standard (position [a7, g1, d6] [d7, d1, f6, b4])).length = 3 * 17
#guard movesOf noFlying (position [a7, g1, d6] [d7, d1, f6, b4]) = [[a7, a4], [g1, g4], [d6, b6], [d6, d5]]

-- Stones in the corners are blocked, unless there is one to place or they can fly.
#guard movesOf standard (position [a7, g7, g1, a1] [d7, g4, d1, a4]) = []
#guard (movesOf standard (position [a7, g7, g1, a1] [d7, g4, d1, a4] (hand := 1))).length = 16
#guard movesOf noFlying (position [a7, g7, g1] [d7, g4, d1, a4]) = []
#guard (movesOf standard (position [a7, g7, g1] [d7, g4, d1, a4])).length = 3 * 17

-- A mill captures a stone outside the mills, or any if all are in mills, or none if there is none.
#guard placementsOn g7 (position [a7, d7] [b6, d6, f6, g1] (hand := 3)) = [[g7, g1]]
#guard placementsOn g7 (position [a7, d7] [b6, d6, f6] (hand := 3)) = [[g7, b6], [g7, d6], [g7, f6]]
#guard placementsOn g7 (position [a7, d7] [] (hand := 3)) = [[g7]]

-- Two mills at once capture one stone, and a mill that already stands captures nothing.
#guard placementsOn g7 (position [a7, d7, g4, g1] [b6, d2] (hand := 3)) = [[g7, b6], [g7, d2]]
#guard placementsOn c3 (position [a7, d7, g7] [b6, d2] (hand := 3)) = [[c3]]

/-- White closes two mills by placing on g7. -/
def doubleMill (black : List Point) : Position := position [a7, d7, g4, g1] black (hand := 3)

-- In a tournament two mills capture two stones, or one if there is no second. One mill still captures one.
#guard placementsOn g7 (doubleMill [b6, d2, c3]) tournament = [[g7, b6, d2], [g7, b6, c3], [g7, d2, c3]]
#guard placementsOn g7 (doubleMill [b6]) tournament = [[g7, b6]]
#guard placementsOn g7 (doubleMill []) tournament = [[g7]]
#guard placementsOn g7 (position [a7, d7] [b6, d2] (hand := 3)) tournament = [[g7, b6], [g7, d2]]

-- Protection is judged anew after the first capture: it can take the last loose stone, or break one of two mills.
#guard placementsOn g7 (doubleMill [b6, d6, f6, c3]) tournament = [[g7, b6, c3], [g7, d6, c3], [g7, f6, c3]]
#guard placementsOn g7 (doubleMill [b6, d6, f6, e3, d3, c3]) tournament =
  [[g7, b6, d6], [g7, b6, f6], [g7, d6, f6], [g7, e3, d3], [g7, e3, c3], [g7, d3, c3]]

-- An optional capture can be declined, and so can the second of two. Mills protect their stones as before.
#guard placementsOn g7 (doubleMill [b6, d6, f6, c3]) (mayDecline standard) = [[g7], [g7, c3]]
#guard placementsOn g7 (doubleMill [b6, d2]) (mayDecline tournament) = [[g7], [g7, b6], [g7, b6, d2], [g7, d2]]
#guard placementsOn c3 (doubleMill [b6, d2]) (mayDecline tournament) = [[c3]]

-- A slide closes a mill from g4, but not from d7, which leaves the line incomplete.
#guard (movesOf standard (position [a7, d7, g4, c3] [b6, d6, f6, g1])).filter (g7 ∈ ·) = [[d7, g7], [g4, g7, g1]]

instance (s : Position) (rules : Rules) : Decidable (s.Lost rules) := inferInstanceAs (Decidable (_ ∨ _))

theorem win_in_one {rules : Rules} {s : Position} (turn : s.turn = .white)
    (h : ¬s.Lost rules ∧ ∃ t ∈ s.moves rules, t.turn ≠ .white ∧ t.Lost rules) : CanForceWin rules .white s :=
  have ⟨notLost, _, move, next, lost⟩ := h
  .someMove turn notLost move (.won next lost)

-- Wins exist: by a capture that leaves two stones, and by the blockade b4-a4.
example : CanForceWin standard .white (position [a7, d7, g4, c3] [b6, d2, e4]) := win_in_one rfl (by decide +kernel)
example : CanForceWin standard .white (position [d7, g4, d1, b4] [a7, g7, g1, a1]) := win_in_one rfl (by decide +kernel)

def sequences (rules : Rules) (s : Position) : Nat → Nat
  | 0 => 1
  | depth + 1 => (s.moves rules).foldl (fun sum t => sum + sequences rules t depth) 0

def main : IO UInt32 := do
  for (depth, known) in [(1, 24), (2, 552), (3, 12144), (4, 255024), (5, 5140800)] do
    let found := sequences standard (start standard) depth
    IO.println s!"depth {depth}: {found} move sequences"
    if found != known then
      IO.eprintln s!"There should be {known}."
      return 1
  return 0
