import Morris.Axioms

/-!
# The command `check`

Reads an uncompressed certificate on standard input. It prints what is proved and exits with 0, or says what fails and
exits with 1.
-/

open Morris

/-- The only place that prints a verdict. It cannot be called without a proof of that verdict. -/
def announce (rules : Rules) (_proof : Draw rules) : IO Unit := do
  let flying := if rules.flying then "with flying at three stones" else "without flying"
  let optional := if rules.captureOptional then ", with optional captures" else ""
  let double := if rules.doubleMillTakesTwo then ", with two captures for a double mill" else ""
  let mills := if rules.doubleMillTakesTwo then "Each mill" else "One or two mills"
  let must := if rules.captureOptional then "may" else "must"
  IO.println "Proved: from the start, neither White nor Black can force a win: it is a draw."
  IO.println s!"Rules: Nine Men's Morris with {rules.stones} stones a side, {flying}{optional}{double}."
  IO.println s!"  {mills} {must} take one stone, from a mill only if all are in mills."
  IO.println "  The side to move loses with two stones or no move. Endless play is a draw."

def refuse (reason : String) : IO UInt32 := do
  IO.println s!"Not proved: {reason}."
  return 1

/-- Stops early if the input has the wrong header or is too long, both of which `Certificate.read` then refuses. -/
def readInput : IO ByteArray := do
  let input ← IO.getStdin
  let mut bytes ← input.read (Certificate.headerLength (version := 2)).toUSize
  if (Certificate.readRules bytes).isOk then
    while bytes.size ≤ Certificate.maxBytes do
      let block ← input.read 0x100000
      if block.isEmpty then break
      bytes := bytes ++ block
  return bytes

def pointNumbers (x : UInt32) : List Nat := (points.filter (Bits.has x)).map (·.ctorIdx)

def explain (c : Certificate) : Checker.Failure → String
  | .noStart => "the set does not hold the start"
  | .noFirstMove => "no first move leads into the set"
  | .unanswered r =>
    let plan := Finder.plan c r
    let fails (rank : Nat) := c.lists r rank && (Checker.checkPosition c r plan (c.decode r rank.toUInt32) #[0]).isEmpty
    let rank := (List.range (8 * r.length.toNat)).findIdx fails
    s!"the prover, on the points {pointNumbers r.formation} with {r.proverHand} in hand, has no answer to a move of \
      the opponent, on {pointNumbers (c.decode r rank.toUInt32)} with {r.opponentHand} in hand"

def main (arguments : List String) : IO UInt32 := do
  if arguments != [] then return ← refuse "this command takes no arguments; run `zstd -dc FILE | check`"
  match Certificate.read (← readInput) with
  | .error reason => refuse reason
  | .ok c =>
    match accepted : Checker.failure c with
    | some failure => refuse (explain c failure)
    | none =>
      announce c.rules (draw_of_accepted c accepted)
      IO.println s!"Checked: every move from {c.records.foldl (· + ·.members.toNat) 0} positions."
      return 0
