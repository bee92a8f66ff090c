import Std.Data.HashMap
import Morris.Index

/-!
# Reading a certificate

The format is in docs/internals/certificate.md. The theorem holds for every value of `Certificate`, however it was made, so the
reader needs no proof.
-/

namespace Morris
open Bits

/-- The listed positions that share the prover's stones, both hands and the number of opposing stones. -/
structure Record where
  proverHand : UInt8
  opponentHand : UInt8
  opponentCount : UInt8
  formation : UInt32
  /-- Where the bitmap begins in the certificate's bytes. -/
  offset : UInt32
  /-- The bitmap's length in bytes. -/
  length : UInt32
  /-- The number of bits that are set. -/
  members : UInt32

def recordKey (proverHand opponentHand opponentCount : Nat) (formation : UInt32) : Nat :=
  ((formation.toNat * 257 + proverHand) * 257 + opponentHand) * 257 + opponentCount

structure Certificate where
  rules : Rules
  bytes : ByteArray
  records : Array Record
  /-- Each record's place in `records`, by its `recordKey`. -/
  places : Std.HashMap Nat Nat
  /-- `Index.subsets` for each number of opposing stones. -/
  subsets : Array (Array UInt32)

namespace Certificate

@[inline] def byte (c : Certificate) (r : Record) (i : Nat) : UInt8 := c.bytes.get! (r.offset.toNat + i)

@[inline] def bitIsSet (byte : UInt8) (i : Nat) : Bool := (byte >>> i.toUInt8) &&& 1 != 0

/-- Whether the record's bitmap has a bit of this rank, and it is set. -/
@[inline] def lists (c : Certificate) (r : Record) (rank : Nat) : Bool :=
  rank / 8 < r.length.toNat && bitIsSet (c.byte r (rank / 8)) (rank % 8)

/-- The opponent's stones in the position that a bit stands for. -/
def decode (c : @& Certificate) (r : @& Record) (rank : UInt32) : UInt32 :=
  if h : r.opponentCount.toNat < c.subsets.size then
    Index.deposit (free r.formation 0) (Index.entry c.subsets[r.opponentCount.toNat] rank)
  else 0

/-- Version 2 adds two rules to the header. -/
def headerLength (version : UInt8) : Nat := if version == 1 then 11 else 13

/-- An offset must fit in 32 bits. -/
def maxBytes : Nat := 2 ^ 32 - 1

/-- A record's place must fit in the 23 bits that a `Hint` has for it. -/
def maxRecords : Nat := 2 ^ 23

def readRules (bytes : ByteArray) : Except String Rules := do
  if bytes.size < 9 || (bytes.extract 0 8).data != "MRLSDRAW".toUTF8.data then
    throw "the input is not an uncompressed certificate"
  let version := bytes[8]!
  if version != 1 && version != 2 then throw s!"the certificate has version {version}, and only 1 and 2 are known"
  if bytes.size < headerLength version then throw "the certificate is cut short"
  let switches := (bytes.extract 10 (headerLength version)).data
  if bytes[9]! < 3 || bytes[9]! > 12 || switches.any (· > 1) then throw "the certificate names unknown rules"
  let isOn (i : Nat) := switches[i]? == some 1
  return { stones := bytes[9]!.toNat, flying := isOn 0, captureOptional := isOn 1, doubleMillTakesTwo := isOn 2 }

def countBits (bytes : @& ByteArray) (offset : Nat) : Nat → UInt32 → UInt32
  | 0, sum => sum
  | n + 1, sum => countBits bytes offset n (sum + countByte (bytes.get! (offset + n)))

def readRecord (rules : Rules) (bytes : ByteArray) (first : Nat) : Except String Record := do
  let offset := first + 6
  if offset > bytes.size then throw "the certificate is cut short"
  let field (i : Nat) : UInt8 := bytes[first + i]!
  let formation := (field 3).toUInt32 ||| ((field 4).toUInt32 <<< 8) ||| ((field 5).toUInt32 <<< 16)
  if (field 0).toNat + count formation > rules.stones || (field 1).toNat + (field 2).toNat > rules.stones then
    throw s!"the record at byte {first} has more stones than the rules allow"
  let bits := Index.choose (24 - count formation) (field 2).toNat
  let length := (bits + 7) / 8
  if offset + length > bytes.size then throw "the certificate is cut short"
  if bits % 8 != 0 && bytes[offset + length - 1]! >>> (bits % 8).toUInt8 != 0 then
    throw s!"the record at byte {first} has a bit set that stands for no position"
  return { proverHand := field 0, opponentHand := field 1, opponentCount := field 2, formation,
           offset := offset.toUInt32, length := length.toUInt32, members := countBits bytes offset length 0 }

def read (bytes : ByteArray) : Except String Certificate := do
  let rules ← readRules bytes
  if bytes.size > maxBytes then throw s!"the certificate is longer than {maxBytes} bytes"
  let mut records : Array Record := #[]
  let mut places : Std.HashMap Nat Nat := {}
  let mut longest := Array.replicate (rules.stones + 1) 0
  let mut next := headerLength bytes[8]!
  for place in [0:maxRecords] do
    if bytes[next]? == some 255 then
      if next + 1 != bytes.size then throw "there are bytes after the certificate's end"
      return { rules, bytes, records, places, subsets := longest.mapIdx Index.subsets }
    let r ← readRecord rules bytes next
    let key := recordKey r.proverHand.toNat r.opponentHand.toNat r.opponentCount.toNat r.formation
    if places.contains key then throw s!"the record at byte {next} repeats an earlier one"
    places := places.insert key place
    records := records.push r
    longest := longest.modify r.opponentCount.toNat (max (8 * r.length.toNat))
    next := r.offset.toNat + r.length.toNat
  throw s!"the certificate has {maxRecords} records or more"

end Certificate
end Morris
