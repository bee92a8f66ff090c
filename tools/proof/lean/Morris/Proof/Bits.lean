import Morris.Bits

/-! # The operations on words agree with the plain definitions -/

namespace Morris

theorem mem_points (p : Point) : p ∈ points := by cases p <;> decide

/-- Lets `decide` try every point. -/
instance (P : Point → Prop) [DecidablePred P] : Decidable (∀ p, P p) :=
  decidable_of_iff (∀ p ∈ points, P p) ⟨fun h p => h p (mem_points p), fun h p _ => h p⟩

namespace Bits

theorem toBitVec_bit : ∀ p, (bit p).toBitVec = BitVec.twoPow 32 p.ctorIdx := by decide +kernel

theorem index_lt : ∀ p : Point, p.ctorIdx < 32 := by decide +kernel

theorem has_eq (x : UInt32) (p : Point) : has x p = x.toBitVec.getLsbD p.ctorIdx := by
  have nonzero : ∀ p : Point, BitVec.twoPow 32 p.ctorIdx ≠ 0#32 := by decide +kernel
  rw [has, Bool.eq_iff_iff, bne_iff_ne, Ne, ← UInt32.toBitVec_inj, UInt32.toBitVec_and, toBitVec_bit, BitVec.and_twoPow]
  cases x.toBitVec.getLsbD p.ctorIdx <;> simp [nonzero]

@[simp] theorem has_zero (p : Point) : has 0 p = false := by simp [has]

@[simp] theorem has_or (x y : UInt32) (p : Point) : has (x ||| y) p = (has x p || has y p) := by simp [has_eq]

@[simp] theorem has_and (x y : UInt32) (p : Point) : has (x &&& y) p = (has x p && has y p) := by simp [has_eq]

@[simp] theorem has_not (x : UInt32) (p : Point) : has (~~~x) p = !has x p := by simp [has_eq, index_lt]

@[simp] theorem has_bit : ∀ p q, has (bit p) q = decide (q = p) := by decide +kernel

@[simp] theorem has_add (x : UInt32) (p q : Point) : has (add x p) q = (has x q || q = p) := by simp [add]

@[simp] theorem has_erase (x : UInt32) (p q : Point) : has (erase x p) q = (has x q && !(q = p : Bool)) := by
  simp [erase]

theorem has_free (x y : UInt32) (p : Point) : has (free x y) p = (!has x p && !has y p) := by
  have board : ∀ p, has 0xFFFFFF p = true := by decide +kernel
  simp [free, board]

theorem has_neighbours : ∀ p q, has (neighbours p) q = adjacent p q := by decide +kernel

theorem countByte_eq (b : UInt8) : (countByte b).toNat = (List.range 8).countP b.toBitVec.getLsbD := by
  have all : ∀ v : BitVec 8, (countByte ⟨v⟩).toNat = (List.range 8).countP v.getLsbD := by decide +kernel
  exact all b.toBitVec

theorem count_eq (x : UInt32) : count x = points.countP (has x) := by
  have indices : points.map (·.ctorIdx) = List.range 8 ++ (List.range 8).map (8 + ·) ++ (List.range 8).map (16 + ·) := by
    decide +kernel
  have byIndex : points.countP (has x) = (points.map (·.ctorIdx)).countP x.toBitVec.getLsbD := by
    rw [List.countP_map]; congr 1; funext p; exact has_eq x p
  simp only [byIndex, indices, count, countByte_eq, List.countP_append, List.countP_map]
  congr 1; congr 1
  all_goals
    apply List.countP_congr
    intro i h
    simp [BitVec.getLsbD_setWidth, List.mem_range.mp h, -BitVec.getLsbD_eq_getElem]

theorem millsThrough_eq (x : UInt32) (p : Point) :
    millsThrough (has x) p = (has (firstMills x) p).toNat + (has (secondMills x) p).toNat := by
  have step {α : Type} (f : α → Bool) (a : α) (l : List α) : (a :: l).countP f = l.countP f + (f a).toNat := by
    rw [List.countP_cons]; cases f a <;> rfl
  simp only [millsThrough, lines, step]
  cases p <;> simp <;>
    simp [has_eq, firstMills, secondMills, middles, forward, backward, up, down, Point.ctorIdx] <;> ac_rfl

theorem has_mills (x : UInt32) (p : Point) : has (mills x) p = inMill (has x) p := by
  rw [inMill, millsThrough_eq, mills, has_or]
  cases has (firstMills x) p <;> cases has (secondMills x) p <;> rfl

theorem earned_eq (rules : Rules) (x : UInt32) (p : Point) :
    earned rules x p = min (millsThrough (has x) p) (if rules.doubleMillTakesTwo then 2 else 1) := by
  rw [earned, millsThrough_eq, mills, has_or, has_and]
  cases has (firstMills x) p <;> cases has (secondMills x) p <;> cases rules.doubleMillTakesTwo <;> rfl

end Bits
end Morris
