import Morris.Cache
import Morris.Finder

/-!
# The checker

Tests that the certificate's set holds the start for both colours, and that the prover can answer every move of the
opponent from every listed position. `Theorem.lean` proves that the game is then a draw.
-/

namespace Morris.Checker
open Bits Cache

/-- Whether the hint names a listed position that is an image of this one, in which the opponent is to move. -/
@[inline] def isListed (c : Certificate) (hint : Hint) (prover opponent : UInt32) (hand opponentHand : Nat) : Bool :=
  if h : hint.record < c.records.size then
    let r := c.records[hint.record]
    r.proverHand.toNat == hand && r.opponentHand.toNat == opponentHand && r.formation == image hint.symmetry prover &&
      c.lists r hint.rank.toNat && c.decode r hint.rank == image hint.symmetry opponent
  else false

/-- Whether a hint's `victims` are a legal use of the captures that are earned, and what is left of the stones `other`
passes the test. -/
@[specialize] def capturesPass (rules : @& Rules) (test : UInt32 → Bool) (victims other : UInt32) :
    (earned : Nat) → Bool
  | 0 => test other
  | earned + 1 =>
    if victims &&& 31 == 0 then mayStop rules other && test other else
      let victim := pointAt ((victims &&& 31) - 1)
      has (capturable other) victim && capturesPass rules test (victims >>> 5) (erase other victim) earned

/-- Whether the prover, who is to move, has three stones or more, and the hint is a legal move that leaves the opponent
fewer than three or leads into the set. -/
def isAnswer (c : @& Certificate) (hint : Hint) (prover opponent : UInt32) (hand opponentHand : Nat) : Bool :=
  let source := hint.source
  let target := hint.target
  let prover' := add (if hand > 0 then prover else erase prover source) target
  count prover + hand ≥ 3 &&
    (if hand > 0 then has (free prover opponent) target
      else has prover source && has (targets c.rules.flying prover opponent source) target) &&
    capturesPass c.rules
      (fun opponent' => count opponent' + opponentHand < 3 || isListed c hint prover' opponent' (hand - 1) opponentHand)
      hint.victims opponent (earned c.rules prover' target)

/-- Answers the position in which the opponent's turn has ended with these stones on the board. -/
@[inline] def checkTurn (c : Certificate) (r : Record) (plan : Finder.Plan) (opponent prover : UInt32) (cache : Cache) :
    Cache :=
  if prover == r.formation then
    cache |> requireOnce (x := opponent) fun opponent =>
      isAnswer c (Finder.find c.bytes plan.intact opponent 0) prover opponent
        r.proverHand.toNat (r.opponentHand.toNat - 1)
  else
    let hint := Finder.findAfterCaptures c.bytes plan (r.formation ^^^ prover) opponent
    cache |> require (isAnswer c hint prover opponent r.proverHand.toNat (r.opponentHand.toNat - 1))

/-- Answers every way in which the opponent can use the captures that are earned. -/
def checkCaptures (c : @& Certificate) (r : @& Record) (plan : @& Finder.Plan) (opponent prover : UInt32) :
    (earned : Nat) → Cache → Cache
  | 0, cache => checkTurn c r plan opponent prover cache
  | earned + 1, cache =>
    (if mayStop c.rules prover then checkTurn c r plan opponent prover cache else cache)
      |> forPoints (capturable prover) fun victim => checkCaptures c r plan opponent (erase prover victim) earned

/-- Answers the opponent's moves that end with a stone on `target`. `rest` is the opponent's other stones. -/
def checkArrival (c : @& Certificate) (r : @& Record) (plan : @& Finder.Plan) (rest : UInt32) (target : Point)
    (cache : Cache) : Cache :=
  let opponent := add rest target
  checkCaptures c r plan opponent r.formation (earned c.rules opponent target) cache

/-- Answers every move of the opponent from one position of a record. -/
def checkPosition (c : @& Certificate) (r : @& Record) (plan : @& Finder.Plan) (opponent : UInt32) (cache : Cache) :
    Cache :=
  if r.opponentHand.toNat > 0 then
    cache |> forPoints (free opponent r.formation) (checkArrival c r plan opponent)
  else
    cache |> forPoints opponent fun source =>
      forPoints (targets c.rules.flying opponent r.formation source) (checkArrival c r plan (erase opponent source))

/-- A larger cache forgets less, but takes longer to clear and falls out of the processor's own caches. The factor and
the limit are estimates. -/
def emptyCache (r : Record) : Cache := .replicate (min (8 * r.members.toNat).nextPowerOfTwo 16384) 0

def checkBitmap (c : @& Certificate) (r : @& Record) (plan : @& Finder.Plan) (cache : Cache) : Cache :=
  cache |> forBelow (fun i cache =>
    let byte := c.byte r i
    if byte == 0 then cache else
      cache |> forBelow (fun j cache =>
        if Certificate.bitIsSet byte j then checkPosition c r plan (c.decode r (8 * i + j).toUInt32) cache else cache) 8)
    r.length.toNat

def checkRecord (c : Certificate) (r : Record) : Bool := (checkBitmap c r (Finder.plan c r) (emptyCache r)).size != 0

/-- The first record that fails, if any. The records are checked in parallel. -/
def failingRecord (c : Certificate) : Option Record :=
  (c.records.map fun r => Task.spawn fun _ => if checkRecord c r then none else some r).findSome? Task.get

/-- Whether the set holds the start, as Black needs. -/
def holdsStart (c : Certificate) : Bool :=
  let n := c.rules.stones
  isListed c (.make .a7 .a7 0 (c.places.getD (recordKey n n 0 0) 0)) 0 0 n n

/-- Whether a first placement leads into the set, as White needs. -/
def holdsFirstMove (c : Certificate) : Bool :=
  let n := c.rules.stones
  isAnswer c (Finder.find c.bytes (Finder.replies c 0 n n 0) 0 0) 0 0 n n

inductive Failure
  | noStart
  | noFirstMove
  | unanswered (r : Record)

/-- Why the certificate is refused, or `none` if it is accepted. -/
def failure (c : Certificate) : Option Failure :=
  if !holdsStart c then some .noStart
  else if !holdsFirstMove c then some .noFirstMove
  else (failingRecord c).map .unanswered

end Morris.Checker
