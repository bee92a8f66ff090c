import Morris.Bits

/-!
# The index of a record's bitmap

Converts between the opponent's stones and their bit in a record, as docs/internals/certificate.md defines it. Nothing here is
proved, and nothing needs to be: a mistake could only make the checker refuse a good certificate.
-/

namespace Morris.Index
open Bits

/-- An entry of a table, or 0 beyond its end. -/
@[inline] def entry (table : Array UInt32) (i : UInt32) : UInt32 := table.getD i.toNat 0

def tabulate (size : Nat) (f : UInt32 → UInt32) : Array UInt32 := Array.ofFn (n := size) fun i => f i.val.toUInt32

def choose (n k : Nat) : Nat := k.fold (fun i _ product => product * (n - i) / (i + 1)) 1

/-- The positions of the bits that are set among the lowest `width`, each with the number of set bits below it. -/
def setBits (width : Nat) (x : UInt32) : List (Nat × Nat) := ((List.range width).filter x.toNat.testBit).zipIdx

/-- For each mask and each byte, the byte with bit `(move position order).1` moved to bit `(move position order).2`,
for each of the mask's `setBits`. -/
def byteTable (move : Nat → Nat → Nat × Nat) : Array UInt32 :=
  (Array.range 256).flatMap fun mask =>
    let moves := (setBits 8 mask.toUInt32).map fun (position, order) => move position order
    tabulate 256 fun x => moves.foldl (fun y (i, j) => y ||| (((x >>> i.toUInt32) &&& 1) <<< j.toUInt32)) 0

def extractTable : Array UInt32 := byteTable fun position order => (position, order)

def depositTable : Array UInt32 := byteTable fun position order => (order, position)

@[inline] def lookUp (table : Array UInt32) (mask x : UInt32) : UInt32 :=
  entry table (((mask &&& 255) <<< 8) ||| (x &&& 255))

/-- Gathers the bits of `x` that lie under `mask`: with the mask 11010, the number 10010 becomes 101. -/
@[inline] def extract (mask x : UInt32) : UInt32 :=
  let upper := lookUp extractTable (mask >>> 8) (x >>> 8) |||
    (lookUp extractTable (mask >>> 16) (x >>> 16) <<< countByte (mask >>> 8).toUInt8)
  lookUp extractTable mask x ||| (upper <<< countByte mask.toUInt8)

/-- The inverse of `extract`. -/
@[inline] def deposit (mask x : UInt32) : UInt32 :=
  let upper := x >>> countByte mask.toUInt8
  lookUp depositTable mask x ||| (lookUp depositTable (mask >>> 8) upper <<< 8) |||
    (lookUp depositTable (mask >>> 16) (upper >>> countByte (mask >>> 8).toUInt8) <<< 16)

/-- A number's rank is the sum of C(position, order + 1) over its `setBits`. This is the part of that sum for the twelve
bits `x`, which begin at bit `shift` and have `below` set bits below them. -/
def rankPart (shift below : Nat) (x : UInt32) : UInt32 :=
  ((setBits 12 x).map fun (position, order) => choose (shift + position) (below + order + 1)).sum.toUInt32

def lowRanks : Array UInt32 := tabulate 4096 (rankPart 0 0)

def highRanks : Array UInt32 :=
  tabulate (13 * 4096) fun i => rankPart 12 ((i >>> 12).toNat - count (i &&& 4095)) (i &&& 4095)

/-- The rank of `x` among the numbers that have as many bits set, which is `size`. -/
@[inline] def rank (size x : UInt32) : UInt32 :=
  entry lowRanks (x &&& 4095) + entry highRanks ((size <<< 12) ||| (x >>> 12))

/-- The first `length` numbers with `size` bits set, in the order of their ranks, by Gosper's method. -/
def subsets (size length : Nat) : Array UInt32 := Id.run do
  let mut result := Array.emptyWithCapacity length
  let mut x : UInt32 := (1 <<< size.toUInt32) - 1
  for _ in [0:length] do
    result := result.push x
    let low := x &&& (0 - x)
    x := (x + low) ||| (((x ^^^ (x + low)) >>> 2) / low)
  return result

end Morris.Index
