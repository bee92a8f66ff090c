import Morris.Proof.Symmetry

/-! # Two words and two hands encode a position, up to symmetry -/

namespace Morris
open Bits

theorem Colour.other_ne (side : Colour) : side.other ≠ side := by cases side <;> decide

theorem Colour.other_other (side : Colour) : side.other.other = side := by cases side <;> rfl

theorem Position.mem_pointsOf {s : Position} {side p} : p ∈ s.pointsOf side ↔ s.owns side p := by
  simp [Position.pointsOf, mem_points]

theorem Automorphism.length_filter {σ f x} (a : Automorphism σ) (h : ∀ p, f (σ p) = has x p) :
    (points.filter f).length = count x := by
  rw [← List.countP_eq_length_filter, ← a.perm.countP_eq, List.countP_map, count_eq]
  exact congrArg (List.countP · points) (funext h)

theorem Automorphism.inMill_eq {σ f x} (a : Automorphism σ) (h : ∀ p, f (σ p) = has x p) (p : Point) :
    Morris.inMill f (σ p) = has (mills x) p := by
  rw [has_mills, inMill, inMill, a.millsThrough, funext h]

/-- The bit for `p` in each word tells what stands on the point `σ p`. The side to move comes first. -/
structure Encodes (σ : Point → Point) (s : Position) (mover other : UInt32) (hand otherHand : Nat) : Prop where
  automorphism : Automorphism σ
  owns : ∀ p, s.owns s.turn (σ p) = has mover p
  otherOwns : ∀ p, s.owns s.turn.other (σ p) = has other p
  hand_eq : s.hand s.turn = hand
  otherHand_eq : s.hand s.turn.other = otherHand

namespace Encodes

theorem start (rules : Rules) : Encodes (fun p => p) (start rules) 0 0 rules.stones rules.stones :=
  ⟨.identity, fun p => (has_zero p).symm, fun p => (has_zero p).symm, rfl, rfl⟩

variable {σ : Point → Point} {s : Position} {mover other : UInt32} {hand otherHand : Nat}
  (e : Encodes σ s mover other hand otherHand)
include e

theorem image (symmetry : UInt32) : ∃ τ, Encodes τ s (image symmetry mover) (image symmetry other) hand otherHand :=
  have ⟨_, a, bits⟩ := IsSymmetry.image symmetry
  ⟨_, e.automorphism.comp a, fun _ => by rw [bits, e.owns], fun _ => by rw [bits, e.otherOwns], e.hand_eq,
    e.otherHand_eq⟩

theorem count_mover : (s.pointsOf s.turn).length = count mover := e.automorphism.length_filter e.owns

theorem count_other : (s.pointsOf s.turn.other).length = count other := e.automorphism.length_filter e.otherOwns

theorem stones : s.stones s.turn = count mover + hand := by rw [Position.stones, e.count_mover, e.hand_eq]

theorem mem_emptyPoints (p : Point) : σ p ∈ s.emptyPoints ↔ has (free mover other) p := by
  simp only [has_free, ← e.owns, ← e.otherOwns, Position.emptyPoints, Position.owns, List.mem_filter, mem_points]
  rcases s.board (σ p) with _ | _ | _ <;> cases s.turn <;> decide

theorem mem_capturable (p : Point) : σ p ∈ s.capturable ↔ has (capturable other) p := by
  have outside : ∀ q, (!inMill (s.owns s.turn.other) (σ q) && s.owns s.turn.other (σ q)) =
      has (other &&& ~~~mills other) q := fun q => by
    rw [e.automorphism.inMill_eq e.otherOwns, e.otherOwns, has_and, has_not, Bool.and_comm]
  have length := e.automorphism.length_filter (f := fun q => !inMill (s.owns s.turn.other) q && s.owns s.turn.other q)
    outside
  simp only [Position.capturable, capturable, Position.pointsOf, List.filter_filter, ← length, List.length_eq_zero_iff]
  split <;> simp only [List.mem_filter, mem_points, true_and]
  · rw [e.otherOwns]
  · rw [outside]

theorem takeFromHand : Encodes σ s.takeFromHand mover other (hand - 1) otherHand :=
  ⟨e.automorphism, e.owns, e.otherOwns, by simp [Position.takeFromHand, e.hand_eq],
    by simp [Position.takeFromHand, Colour.other_ne, e.otherHand_eq]⟩

theorem endTurn : Encodes σ s.endTurn other mover otherHand hand :=
  ⟨e.automorphism, e.otherOwns, by simpa only [Position.endTurn, Position.owns, Colour.other_other] using e.owns,
    e.otherHand_eq, by simpa only [Position.endTurn, Colour.other_other] using e.hand_eq⟩

/-- Changes what stands on one point. -/
theorem update (p : Point) (content : Option Colour) {mover' other' : UInt32}
    (owns : ∀ q, has mover' q = if q = p then decide (content = some s.turn) else has mover q)
    (otherOwns : ∀ q, has other' q = if q = p then decide (content = some s.turn.other) else has other q) :
    Encodes σ { s with board := fun q => if q = σ p then content else s.board q } mover' other' hand otherHand := by
  refine ⟨e.automorphism, fun q => ?_, fun q => ?_, e.hand_eq, e.otherHand_eq⟩
  all_goals
    simp only [owns, otherOwns, ← e.owns, ← e.otherOwns, Position.owns, e.automorphism.injective]
    split <;> rfl

theorem disjoint {p : Point} : has mover p = false ∨ has other p = false := by
  simp only [← e.owns, ← e.otherOwns, Position.owns]
  rcases s.board (σ p) with _ | _ | _ <;> cases s.turn <;> decide

theorem put {p : Point} (empty : has other p = false) : Encodes σ (s.put (σ p)) (add mover p) other hand otherHand := by
  apply e.update <;> intro q <;> split <;> simp [*, (Colour.other_ne _).symm]

theorem lift {p : Point} (owned : has mover p) : Encodes σ (s.remove (σ p)) (erase mover p) other hand otherHand := by
  have : has other p = false := by simpa [owned] using e.disjoint (p := p)
  apply e.update <;> intro q <;> split <;> simp [*]

theorem capture {p : Point} (owned : has other p) : Encodes σ (s.remove (σ p)) mover (erase other p) hand otherHand := by
  have : has mover p = false := by simpa [owned] using e.disjoint (p := p)
  apply e.update <;> intro q <;> split <;> simp [*]

end Encodes
end Morris
