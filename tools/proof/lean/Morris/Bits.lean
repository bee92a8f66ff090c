import Morris.Game

/-!
# Sets of points as machine words

The checker's fast versions of the rules and of the board's symmetries. Each ring of the board is one byte:

    0--------1--------2
    |  8-----9----10  |
    |  | 16-17-18  |  |
    7-15-23    19-11--3
    |  | 22-21-20  |  |
    | 14----13----12  |
    6--------5--------4
-/

namespace Morris.Bits

@[inline] def bit (p : Point) : UInt32 := 1 <<< p.ctorIdx.toUInt32

@[inline] def has (x : UInt32) (p : Point) : Bool := x &&& bit p != 0

@[inline] def add (x : UInt32) (p : Point) : UInt32 := x ||| bit p

@[inline] def erase (x : UInt32) (p : Point) : UInt32 := x &&& ~~~bit p

@[inline] def free (x y : UInt32) : UInt32 := ~~~(x ||| y) &&& 0xFFFFFF

/-- The first product gives each bit of the byte a hexadecimal digit of its own, and the second adds up the digits. -/
@[inline] def countByte (b : UInt8) : UInt32 := ((((b.toUInt32 * 0x08040201) >>> 3) &&& 0x11111111) * 0x11111111) >>> 28

@[inline] def count (x : UInt32) : Nat :=
  (countByte x.toUInt8).toNat + (countByte (x >>> 8).toUInt8).toNat + (countByte (x >>> 16).toUInt8).toNat

@[inline] def up (x distance mask : UInt32) : UInt32 := (x <<< distance) &&& mask

@[inline] def down (x distance mask : UInt32) : UInt32 := (x >>> distance) &&& mask

/-- Moves every point one place clockwise on its ring. -/
@[inline] def forward (x : UInt32) : UInt32 := up x 1 0xFEFEFE ||| down x 7 0x010101

/-- Moves every point one place anticlockwise on its ring. -/
@[inline] def backward (x : UInt32) : UInt32 := down x 1 0x7F7F7F ||| up x 7 0x808080

/-- The middle of each mill along a ring. The odd points are the middles of the rings' sides, and join the rings. -/
@[inline] def middles (x : UInt32) : UInt32 := x &&& forward x &&& backward x &&& 0xAAAAAA

/-- Each point lies on two lines. The first is the side of its ring on which it is the middle or the clockwise end.
These are the points whose first line is a mill. -/
@[inline] def firstMills (x : UInt32) : UInt32 := middles x ||| forward (middles x)

/-- The points whose second line is a mill: a corner's other side, or a line across the rings. -/
@[inline] def secondMills (x : UInt32) : UInt32 :=
  let across := x &&& (x >>> 8) &&& (x >>> 16) &&& 0xAA
  backward (middles x) ||| across ||| (across <<< 8) ||| (across <<< 16)

/-- The points of `x` that are in mills. -/
@[inline] def mills (x : UInt32) : UInt32 := firstMills x ||| secondMills x

@[inline] def neighbours (p : Point) : UInt32 :=
  forward (bit p) ||| backward (bit p) ||| (((bit p <<< 8) ||| (bit p >>> 8)) &&& 0xAAAAAA)

/-- The empty points to which the mover's stone on `source` can slide or fly. -/
@[inline] def targets (flying : Bool) (mover other : UInt32) (source : Point) : UInt32 :=
  if flying && count mover = 3 then free mover other else free mover other &&& neighbours source

/-- The captures that the mover earns, whose stones include the one that has just arrived on `target`. -/
@[inline] def earned (rules : Rules) (mover : UInt32) (target : Point) : Nat :=
  if !has (mills mover) target then 0
  else if rules.doubleMillTakesTwo && has (firstMills mover &&& secondMills mover) target then 2 else 1

/-- Whether the mover may leave the stones `other` as they are, although a capture is still earned. -/
@[inline] def mayStop (rules : Rules) (other : UInt32) : Bool := rules.captureOptional || count other = 0

@[inline] def capturable (x : UInt32) : UInt32 :=
  let outsideMills := x &&& ~~~mills x
  if count outsideMills = 0 then x else outsideMills

@[inline] def quarterTurn (x : UInt32) : UInt32 := up x 2 0xFCFCFC ||| down x 6 0x030303

@[inline] def halfTurn (x : UInt32) : UInt32 := up x 4 0xF0F0F0 ||| down x 4 0x0F0F0F

/-- Reflects in the diagonal from a7 to g1, which exchanges 1 with 7, 2 with 6 and 3 with 5 on each ring. -/
@[inline] def reflect (x : UInt32) : UInt32 :=
  (x &&& 0x111111) ||| up x 6 0x808080 ||| down x 6 0x020202 ||| up x 4 0x404040 |||
    down x 4 0x040404 ||| up x 2 0x202020 ||| down x 2 0x080808

@[inline] def swapRings (x : UInt32) : UInt32 := up x 16 0xFF0000 ||| (x &&& 0xFF00) ||| down x 16 0xFF

@[inline] def applyIf (condition : Bool) (f : UInt32 → UInt32) (x : UInt32) : UInt32 := if condition then f x else x

/-- The image of `x` under one of the 16 symmetries, which has a bit for each of the four maps above. -/
def image (symmetry x : UInt32) : UInt32 :=
  x |> applyIf (symmetry &&& 1 != 0) quarterTurn |> applyIf (symmetry &&& 2 != 0) halfTurn
    |> applyIf (symmetry &&& 4 != 0) reflect |> applyIf (symmetry &&& 8 != 0) swapRings

def pointArray : Array Point := points.toArray

@[inline] def pointAt (i : UInt32) : Point := pointArray.getD i.toNat .a7

/-- Multiplying by a de Bruijn sequence gives each power of two different top five bits. -/
@[inline] def deBruijn (power : UInt32) : Nat := ((power * 0x077CB531) >>> 27).toNat

def deBruijnPoints : Array Point := points.foldl (fun table p => table.set! (deBruijn (bit p)) p) (.replicate 32 .a7)

/-- The lowest point of a set that is not empty. No proof depends on which point this is. -/
@[inline] def lowest (x : UInt32) : Point := deBruijnPoints.getD (deBruijn (x &&& (0 - x))) .a7

end Morris.Bits
