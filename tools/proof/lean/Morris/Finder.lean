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

    bits  63-41   40-19  18-15     14-10   9-5     4-0
          record  rank   symmetry  victim  target  source
-/
abbrev Hint := UInt64

namespace Hint

@[inline] def source (h : Hint) : Point := pointAt (h.toUInt32 &&& 31)
@[inline] def target (h : Hint) : Point := pointAt ((h.toUInt32 >>> 5) &&& 31)
@[inline] def victim (h : Hint) : Point := pointAt ((h.toUInt32 >>> 10) &&& 31)
@[inline] def symmetry (h : Hint) : UInt32 := (h.toUInt32 >>> 15) &&& 15
@[inline] def rank (h : Hint) : UInt32 := (h >>> 19).toUInt32 &&& 0x3FFFFF
@[inline] def record (h : Hint) : Nat := (h >>> 41).toUInt32.toNat

@[inline] def make (source target : Point) (symmetry : UInt32) (record : Nat) : Hint :=
  source.ctorIdx.toUInt64 ||| (target.ctorIdx.toUInt64 <<< 5) ||| (symmetry.toUInt64 <<< 15) ||| (record.toUInt64 <<< 41)

@[inline] def withVictim (h : Hint) (victim : Point) : Hint := h ||| (victim.ctorIdx.toUInt64 <<< 10)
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
  captures : Bool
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

/-- Adds the move from `source` to `target` that leaves the prover's stones on `after`, once for each symmetry that
takes them to their least image. `hand` is the prover's hand after the move. -/
def addReplies (c : @& Certificate) (hand opponentHand opponentCount : Nat) (source target : Point) (after : UInt32)
    (replies : Array Reply) : Array Reply := Id.run do
  let captures := has (mills after) target && opponentCount != 0
  let left := if captures then opponentCount - 1 else opponentCount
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
        result := addReplies c (hand - 1) opponentHand opponentCount source target (add rest target) result
  return result.qsort (·.priority > ·.priority)

/-- The replies that a record's positions need, for each way in which the opponent's move can leave the formation. -/
structure Plan where
  intact : Array Reply
  /-- By the point of the captured stone. -/
  afterCapture : Array (Array Reply)

def plan (c : @& Certificate) (r : @& Record) : Plan :=
  let count := r.opponentCount.toNat + min r.opponentHand.toNat 1
  let repliesFrom (prover : UInt32) := replies c prover r.proverHand.toNat (r.opponentHand.toNat - 1) count
  { intact := repliesFrom r.formation
    afterCapture := pointArray.map fun p =>
      if count ≥ 3 && has r.formation p then repliesFrom (erase r.formation p) else #[] }

/-- The hint for a reply that leaves the opponent's stones on `opponent`, if it wins or leads into the set. -/
@[inline] def attempt (bytes : ByteArray) (reply : Reply) (opponent : UInt32) : Hint :=
  if reply.wins then reply.hint else
    let r := rank reply.opponentCount (extract reply.freePoints (imageByTable reply.hint.symmetry opponent))
    if Certificate.bitIsSet (bytes.get! (reply.offset + (r >>> 3)).toNat) (r &&& 7).toNat then reply.hint.withRank r
    else .missing

def attemptCaptures (bytes : @& ByteArray) (reply : @& Reply) (opponent victims : UInt32) : Nat → Hint
  | 0 => .missing
  | fuel + 1 =>
    if victims == 0 then .missing else
      let victim := lowest victims
      let hint := attempt bytes reply (erase opponent victim)
      if hint != .missing then hint.withVictim victim
      else attemptCaptures bytes reply opponent (erase victims victim) fuel

/-- The first of the replies, from the `i`th on, that is legal and wins or leads into the set. -/
def find (bytes : @& ByteArray) (replies : @& Array Reply) (opponent : UInt32) (i : Nat) : Hint :=
  if h : i < replies.size then
    let reply := replies[i]
    let hint :=
      if opponent &&& reply.target != 0 then .missing
      else if reply.captures then attemptCaptures bytes reply opponent (capturable opponent) 24
      else attempt bytes reply opponent
    if hint != .missing then hint else find bytes replies opponent (i + 1)
  else .missing

@[inline] def findAfterCapture (bytes : ByteArray) (plan : Plan) (victim : Point) (opponent : UInt32) : Hint :=
  if h : victim.ctorIdx < plan.afterCapture.size then find bytes plan.afterCapture[victim.ctorIdx] opponent 0
  else .missing

end Finder
end Morris
