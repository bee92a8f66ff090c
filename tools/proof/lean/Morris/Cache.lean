import Morris.Bits

/-!
# Loops that remember what has passed a test

Many positions of a record lead to the same position after the opponent's move, so the checker keeps a hash table of the
opposing stones that it has answered. The loops pass this table along and update it in place. A failed test empties the
table for good, which spares them from allocating a pair of the table and a result.
-/

namespace Morris
open Bits

/-- Each slot holds a word that has passed the test, or 0. The size is a power of two, or 0 after a failure. -/
abbrev Cache := Array UInt32

namespace Cache

@[inline] def failed : Cache := #[]

@[inline] def require (condition : Bool) (cache : Cache) : Cache := if condition then cache else failed

/-- Requires that `x` passes the test, which is not run if the cache holds `x`. -/
@[inline] def requireOnce (test : UInt32 → Bool) (x : UInt32) (cache : Cache) : Cache :=
  let slot := (((x * 0x9E3779B1) >>> 16) &&& (cache.size.toUInt32 - 1)).toNat
  if h : slot < cache.size then
    if cache[slot] == x && x != 0 then cache else if test x then cache.set slot x else failed
  else failed

@[specialize] def forBelow (body : Nat → Cache → Cache) : Nat → Cache → Cache
  | 0, cache => cache
  | n + 1, cache => forBelow body n (body n cache)

@[specialize] def forPointsLoop (body : Point → Cache → Cache) : Nat → UInt32 → Cache → Cache
  | 0, _, _ => failed
  | fuel + 1, x, cache => if x == 0 then cache else forPointsLoop body fuel (erase x (lowest x)) (body (lowest x) cache)

/-- Runs `body` for each point of the set `x`. -/
@[inline] def forPoints (x : UInt32) (body : Point → Cache → Cache) (cache : Cache) : Cache :=
  forPointsLoop body 25 x cache

end Cache
end Morris
