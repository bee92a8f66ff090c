import Morris.Certificate

/-!
# Finding the prover's replies

Searches for a move that wins or leads into the certificate's set. Nothing here is trusted: the result is only a hint,
which `Checker.lean` verifies.
-/

namespace Morris
open Bits Index

/-- A move, a symmetry, and the record and rank that list the image of the position after the move. It is one word, so
that returning it allocates nothing:

    bits  63-41   40-19  18-15     14-10                     9-5           4-0
          record  rank   symmetry  source, or second victim  first victim  target

Only a placement can close two mills, and it has no source. A victim is its point's number plus 1, or 0 for none.
-/
abbrev Hint := UInt64

namespace Hint

@[inline] def target (h : Hint) : Point := pointAt (h.toUInt32 &&& 31)
@[inline] def victims (h : Hint) : UInt32 := h.toUInt32 >>> 5
@[inline] def source (h : Hint) : Point := pointAt ((h.toUInt32 >>> 10) &&& 31)
@[inline] def symmetry (h : Hint) : UInt32 := (h.toUInt32 >>> 15) &&& 15
@[inline] def rank (h : Hint) : UInt32 := (h >>> 19).toUInt32 &&& 0x3FFFFF
@[inline] def record (h : Hint) : Nat := (h >>> 41).toUInt32.toNat

@[inline] def make (source target : Point) (symmetry : UInt32) (record : Nat) : Hint :=
  target.ctorIdx.toUInt64 ||| (source.ctorIdx.toUInt64 <<< 10) ||| (symmetry.toUInt64 <<< 15) |||
    (record.toUInt64 <<< 41)

/-- Adds the capture that follows so many `earlier` ones. -/
@[inline] def withVictim (h : Hint) (earlier : UInt8) (victim : Point) : Hint :=
  h ||| ((victim.ctorIdx.toUInt64 + 1) <<< (5 + 5 * earlier.toUInt64))

@[inline] def withRank (h : Hint) (rank : UInt32) : Hint := h ||| (rank.toUInt64 <<< 19)

/-- Stands for a failed search. No real hint has all its bits set. -/
@[inline] def missing : Hint := 0xFFFFFFFFFFFFFFFF

end Hint

namespace Finder

/-- A move of the prover, with all that can be known of it before the opponent's stones are. -/
structure Reply where
  hint : Hint
  /-- The point that must be empty, as a set. -/
  target : UInt32
  /-- How many stones the move takes. -/
  captures : UInt8
  wins : Bool
  /-- The fields of the record that the move leads to. -/
  (freePoints opponentCount offset : UInt32)
  /-- Replies are tried in descending order of this, which grows with the share of the record's bits that are set. -/
  priority : UInt32

def imageTable : Array UInt32 := tabulate (16 * 768) fun i => image (i / 768) ((i &&& 255) <<< (i % 768 / 256 * 8))

/-- `Bits.image` without its branches. -/
@[inline] def imageByTable (symmetry x : UInt32) : UInt32 :=
  let first : UInt32 := symmetry * 768
  entry imageTable (first + (x &&& 255)) ||| entry imageTable (first + 256 + down x 8 255) |||
    entry imageTable (first + 512 + down x 16 255)

def leastImage (x : UInt32) : Nat → UInt32 → UInt32
  | 0, least => least
  | n + 1, least => leastImage x n (min least (imageByTable n.toUInt32 x))

/-- Adds the move from `source` to `target` that leaves the prover's stones on `after` and takes `taken` stones, once
for each symmetry that maps `after` to its least image. `hand` is the prover's hand after the move. -/
def addReplies (c : @& Certificate) (hand opponentHand opponentCount taken : Nat) (source target : Point)
    (after : UInt32) (replies : Array Reply) : Array Reply := Id.run do
  let captures := taken.toUInt8
  let left := opponentCount - taken
  if left + opponentHand < 3 then
    return replies.push { hint := .make source target 0 0, target := bit target, captures, wins := true,
                          freePoints := 0, opponentCount := 0, offset := 0, priority := 0xFFFFFFFF }
  let least := leastImage after 16 after
  let some place := c.places[recordKey hand opponentHand left least]? | return replies
  let some r := c.records[place]? | return replies
  return (16 : Nat).fold (init := replies) fun symmetry _ replies =>
    if imageByTable symmetry.toUInt32 after != least then replies else
      replies.push { hint := .make source target symmetry.toUInt32 place, target := bit target, captures, wins := false,
                     freePoints := free least 0, opponentCount := left.toUInt32, offset := r.offset,
                     priority := r.members * 128 / r.length }

/-- The prover's moves from a formation that may win or lead into the set, with the fullest records first. -/
def replies (c : @& Certificate) (prover : UInt32) (hand opponentHand opponentCount : Nat) : Array Reply := Id.run do
  let mut result := #[]
  for source in if hand > 0 then [.a7] else points.filter (has prover) do
    let rest := if hand > 0 then prover else erase prover source
    let reachable := if hand > 0 then free prover 0 else targets c.rules.flying prover 0 source
    for target in points do
      if has reachable target then
        let after := add rest target
        let most := min (earned c.rules after target) opponentCount
        let fewest := if c.rules.captureOptional then 0 else most
        for taken in [fewest:most + 1] do
          result := addReplies c (hand - 1) opponentHand opponentCount taken source target after result
  return result.qsort (·.priority > ·.priority)

/-- The replies that a record's positions need, for each way in which the opponent's move can leave the formation. -/
structure Plan where
  intact : Array Reply
  /-- By the point of the captured stone. -/
  afterCapture : Array (Array Reply)
  /-- By the lower and then the higher of two captured stones. Few records need these, so they are made on demand. -/
  afterTwoCaptures : Thunk (Array (Array (Array Reply)))

def plan (c : @& Certificate) (r : @& Record) : Plan :=
  let count := r.opponentCount.toNat + min r.opponentHand.toNat 1
  let repliesFrom (prover : UInt32) := replies c prover r.proverHand.toNat (r.opponentHand.toNat - 1) count
  let repliesWithoutEach (victims prover : UInt32) :=
    pointArray.map fun p => if count ≥ 3 && has victims p then repliesFrom (erase prover p) else #[]
  { intact := repliesFrom r.formation
    afterCapture := repliesWithoutEach r.formation r.formation
    afterTwoCaptures := .mk fun _ => pointArray.map fun p =>
      let rest := erase r.formation p
      let higher := rest &&& (0 - bit p)
      if has r.formation p then repliesWithoutEach higher rest else #[] }

/-- The hint for a reply that leaves the opponent's stones on `opponent`, if it wins or leads into the set. -/
@[inline] def attempt (bytes : ByteArray) (reply : Reply) (opponent : UInt32) : Hint :=
  if reply.wins then reply.hint else
    let r := rank reply.opponentCount (extract reply.freePoints (imageByTable reply.hint.symmetry opponent))
    if Certificate.bitIsSet (bytes.get! (reply.offset + (r >>> 3)).toNat) (r &&& 7).toNat then reply.hint.withRank r
    else .missing

/-- Tries each of `victims` as the capture that follows so many `earlier` ones. -/
def attemptCaptures (bytes : @& ByteArray) (reply : @& Reply) (earlier : UInt8) (opponent victims : UInt32) : Nat → Hint
  | 0 => .missing
  | fuel + 1 =>
    if victims == 0 then .missing else
      let victim := lowest victims
      let rest := erase opponent victim
      let hint :=
        if earlier + 1 < reply.captures then attemptCaptures bytes reply (earlier + 1) rest (capturable rest) fuel
        else attempt bytes reply rest
      if hint != .missing then hint.withVictim earlier victim
      else attemptCaptures bytes reply earlier opponent (erase victims victim) fuel

/-- The first of the replies, from the `i`th on, that is legal and wins or leads into the set. -/
def find (bytes : @& ByteArray) (replies : @& Array Reply) (opponent : UInt32) (i : Nat) : Hint :=
  if h : i < replies.size then
    let reply := replies[i]
    let hint :=
      if opponent &&& reply.target != 0 then .missing
      else if reply.captures != 0 then attemptCaptures bytes reply 0 opponent (capturable opponent) 48
      else attempt bytes reply opponent
    if hint != .missing then hint else find bytes replies opponent (i + 1)
  else .missing

/-- Finds a reply after the opponent has captured the stones `taken`, which are one or two. -/
def findAfterCaptures (bytes : @& ByteArray) (plan : @& Plan) (taken opponent : UInt32) : Hint :=
  let lower := lowest taken
  if taken == bit lower then findAfter plan.afterCapture lower
  else findAfter plan.afterTwoCaptures.get[lower.ctorIdx]! (lowest (erase taken lower))
where
  findAfter (byVictim : @& Array (Array Reply)) (victim : Point) : Hint :=
    if h : victim.ctorIdx < byVictim.size then find bytes byVictim[victim.ctorIdx] opponent 0 else .missing

end Finder
end Morris
