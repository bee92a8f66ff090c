import Morris.Proof.Bits

/-! # Each of the checker's 16 symmetries preserves the board's structure -/

namespace Morris
open Bits

/-- A permutation of the points that preserves adjacency and mills. -/
structure Automorphism (σ : Point → Point) : Prop where
  perm : (points.map σ).Perm points
  injective : ∀ p q, σ p = σ q ↔ p = q
  adjacent : ∀ p q, adjacent (σ p) (σ q) = adjacent p q
  millsThrough : ∀ owned p, millsThrough owned (σ p) = millsThrough (fun q => owned (σ q)) p

namespace Automorphism

theorem surjective {σ} (h : Automorphism σ) (q : Point) : ∃ p, σ p = q := by
  have ⟨p, _, e⟩ := List.mem_map.mp (h.perm.mem_iff.mpr (mem_points q))
  exact ⟨p, e⟩

theorem identity : Automorphism fun p => p := ⟨by simp, by simp, by simp, by simp⟩

theorem comp {σ τ} (s : Automorphism σ) (t : Automorphism τ) : Automorphism fun p => σ (τ p) where
  perm := by simpa [Function.comp_def] using (t.perm.map σ).trans s.perm
  injective p q := by rw [s.injective, t.injective]
  adjacent p q := by rw [s.adjacent, t.adjacent]
  millsThrough owned p := by rw [s.millsThrough, t.millsThrough]

/-- The images of the lines, each as its points in the order of `points`, so that equal sets are equal lists. -/
def lineImages (σ : Point → Point) : List (List Point) :=
  lines.map fun (a, b, c) => points.filter fun q => q = σ a || q = σ b || q = σ c

theorem millsThrough_eq_countP {σ : Point → Point} (injective : ∀ p q, σ p = σ q ↔ p = q) (owned : Point → Bool)
    (p : Point) : Morris.millsThrough (fun q => owned (σ q)) p =
      (lineImages σ).countP fun line => σ p ∈ line ∧ ∀ q ∈ line, owned q := by
  rw [lineImages, List.countP_map]
  exact List.countP_congr fun line _ => by simp [mem_points, injective, or_imp, forall_and, and_assoc]

def edges : List (Point × Point) := lines.flatMap fun (a, b, c) => [(b, a), (b, c), (a, b), (c, b)]

theorem adjacent_iff (p q : Point) : Morris.adjacent p q ↔ (p, q) ∈ edges := by
  simp only [Morris.adjacent, edges, List.any_eq_true, List.mem_flatMap]
  exact exists_congr fun line => by simp [and_or_left, or_assoc, and_comm]

/-- A finite test for an automorphism, which `decide` can run. -/
theorem of_lines {σ : Point → Point}
    (h : (points.map σ).Perm points ∧ (∀ p q, σ p = σ q ↔ p = q) ∧
      (edges.map fun e => (σ e.1, σ e.2)).Perm edges ∧ (lineImages σ).Perm (lineImages id)) : Automorphism σ := by
  have ⟨perm, injective, adjacent, lines⟩ := h
  refine ⟨perm, injective, fun p q => ?_, fun owned p => ?_⟩
  · rw [Bool.eq_iff_iff, adjacent_iff, adjacent_iff, ← adjacent.mem_iff]
    simp [injective]
  · rw [millsThrough_eq_countP injective, lines.countP_eq]
    exact millsThrough_eq_countP (σ := id) (fun _ _ => .rfl) owned (σ p)

end Automorphism

/-- The map `f` on words permutes the points by an automorphism. -/
def IsSymmetry (f : UInt32 → UInt32) : Prop := ∃ σ, Automorphism σ ∧ ∀ x p, has (f x) p = has x (σ p)

namespace IsSymmetry

/-- The map on points that goes with a map on their numbers. -/
def onPoints (source : Nat → Nat) (p : Point) : Point := .ofNat (source p.ctorIdx)

/-- It is enough that `f` takes each bit `p` from the bit `source p`. -/
theorem of_source {f : UInt32 → UInt32} (source : Nat → Nat) (automorphism : Automorphism (onPoints source))
    (index : ∀ p, (onPoints source p).ctorIdx = source p.ctorIdx)
    (bits : ∀ x (p : Point), (f x).toBitVec.getLsbD p.ctorIdx = x.toBitVec.getLsbD (source p.ctorIdx)) : IsSymmetry f :=
  ⟨onPoints source, automorphism, fun x p => by rw [has_eq, has_eq, index, bits]⟩

theorem quarterTurn : IsSymmetry quarterTurn :=
  of_source (fun i => i / 8 * 8 + (i + 6) % 8) (.of_lines (by decide +kernel)) (by decide +kernel) fun x p => by
    cases p <;> simp [Bits.quarterTurn, up, down, Point.ctorIdx]

theorem halfTurn : IsSymmetry halfTurn :=
  of_source (fun i => i / 8 * 8 + (i + 4) % 8) (.of_lines (by decide +kernel)) (by decide +kernel) fun x p => by
    cases p <;> simp [Bits.halfTurn, up, down, Point.ctorIdx]

theorem reflect : IsSymmetry reflect :=
  of_source (fun i => i / 8 * 8 + (24 - i) % 8) (.of_lines (by decide +kernel)) (by decide +kernel) fun x p => by
    cases p <;> simp [Bits.reflect, up, down, Point.ctorIdx]

theorem swapRings : IsSymmetry swapRings :=
  of_source (fun i => (2 - i / 8) * 8 + i % 8) (.of_lines (by decide +kernel)) (by decide +kernel) fun x p => by
    cases p <;> simp [Bits.swapRings, up, down, Point.ctorIdx]

theorem identity : IsSymmetry fun x => x := ⟨_, .identity, fun _ _ => rfl⟩

theorem thenIf {f g} (hf : IsSymmetry f) (condition : Bool) (hg : IsSymmetry g) :
    IsSymmetry fun x => applyIf condition g (f x) := by
  cases condition
  · exact hf
  · have ⟨σ, s, es⟩ := hf
    have ⟨τ, t, et⟩ := hg
    exact ⟨_, s.comp t, fun x p => (et _ _).trans (es _ _)⟩

theorem image (symmetry : UInt32) : IsSymmetry (image symmetry) :=
  (((identity.thenIf _ quarterTurn).thenIf _ halfTurn).thenIf _ reflect).thenIf _ swapRings

end IsSymmetry
end Morris
