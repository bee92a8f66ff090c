import Morris.Cache
import Morris.Proof.Bits

/-! # A loop that does not fail has established what each of its rounds requires -/

namespace Morris.Cache
open Bits

def Valid (good : UInt32 → Prop) (cache : Cache) : Prop := ∀ x ∈ cache, x ≠ 0 → good x

/-- `f` keeps the cache valid, and if its result is no failure then its argument was none and `P` holds. -/
def Ensures (good : UInt32 → Prop) (f : Cache → Cache) (P : Prop) : Prop :=
  ∀ cache, Valid good cache → Valid good (f cache) ∧ ((f cache).size ≠ 0 → cache.size ≠ 0 ∧ P)

namespace Ensures
variable {good : UInt32 → Prop} {P Q : Prop} {f g : Cache → Cache}

theorem skip (h : P) : Ensures good (fun cache => cache) P := fun _ valid => ⟨valid, fun ok => ⟨ok, h⟩⟩

theorem fail : Ensures good (fun _ => failed) P := fun _ _ => ⟨by simp [Valid, failed], fun ok => absurd rfl ok⟩

theorem imp (h : Ensures good f P) (pq : P → Q) : Ensures good f Q :=
  fun cache valid => ⟨(h cache valid).1, fun ok => ((h cache valid).2 ok).imp_right pq⟩

theorem andThen (hf : Ensures good f P) (hg : Ensures good g Q) : Ensures good (fun cache => g (f cache)) (P ∧ Q) := by
  intro cache valid
  have ⟨valid, first⟩ := hf cache valid
  have ⟨valid, second⟩ := hg _ valid
  exact ⟨valid, fun ok => have ⟨ok, q⟩ := second ok; have ⟨ok, p⟩ := first ok; ⟨ok, p, q⟩⟩

theorem ite {c : Prop} [Decidable c] (yes : c → Ensures good f P) (no : ¬c → Ensures good g P) :
    Ensures good (fun cache => if c then f cache else g cache) P := by
  by_cases h : c
  · simpa only [if_pos h] using yes h
  · simpa only [if_neg h] using no h

theorem require (condition : Bool) : Ensures good (require condition) condition := ite skip fun _ => fail

theorem requireOnce {test : UInt32 → Bool} (sound : ∀ x, test x → good x) (x : UInt32) :
    Ensures good (requireOnce test x) (good x) := by
  intro cache valid
  simp only [Cache.requireOnce]
  generalize UInt32.toNat _ = slot
  split
  next inside =>
    split
    next hit =>
      simp only [Bool.and_eq_true, beq_iff_eq, bne_iff_ne] at hit
      exact skip (valid x (hit.1 ▸ Array.getElem_mem inside) hit.2) cache valid
    split
    next passed =>
      refine ⟨fun y h => ?_, fun _ => ⟨Nat.ne_zero_of_lt inside, sound x passed⟩⟩
      exact (Array.mem_or_eq_of_mem_set h).elim (valid y) fun e _ => e ▸ sound x passed
    exact fail cache valid
  exact fail cache valid

theorem forBelow {body : Nat → Cache → Cache} {P : Nat → Prop} (each : ∀ i, Ensures good (body i) (P i)) :
    ∀ n, Ensures good (forBelow body n) (∀ i < n, P i)
  | 0 => skip nofun
  | n + 1 => ((each n).andThen (forBelow each n)).imp fun ⟨last, rest⟩ => Nat.forall_lt_succ_right.mpr ⟨rest, last⟩

theorem forPoints {body : Point → Cache → Cache} {P : Point → Prop} (each : ∀ p, Ensures good (body p) (P p))
    (x : UInt32) : Ensures good (forPoints x body) (∀ p, has x p → P p) := by
  suffices ∀ fuel x, Ensures good (fun cache => forPointsLoop body fuel x cache) (∀ p, has x p → P p) from this _ x
  intro fuel
  induction fuel with
  | zero => exact fun _ => fail
  | succ fuel rest =>
    intro x
    simp only [forPointsLoop]
    generalize lowest x = first
    refine ite (fun empty => skip (by simp [beq_iff_eq.mp empty])) fun _ => ?_
    refine ((each first).andThen (rest (erase x first))).imp fun ⟨head, tail⟩ p h => ?_
    by_cases same : p = first
    · exact same ▸ head
    · exact tail p (by simp [h, same])

end Ensures
end Morris.Cache
