import Morris.Proof.Encoding

/-! # The moves on words are exactly the moves of the game -/

namespace Morris
open Bits

/-- The mover, whose other stones are `rest`, puts a stone on `target`, which leaves `mover'` and `other'`. -/
def Arrives (rest other : UInt32) (target : Point) (mover' other' : UInt32) : Prop :=
  mover' = add rest target ∧
    if captures (add rest target) other target then ∃ victim, has (capturable other) victim ∧ other' = erase other victim
    else other' = other

/-- A legal move, on words. -/
def Move (flying : Bool) (mover other : UInt32) (hand : Nat) (mover' other' : UInt32) : Prop :=
  if hand > 0 then ∃ target, has (free mover other) target ∧ Arrives mover other target mover' other'
  else ∃ source, has mover source ∧ ∃ target, has (targets flying mover other source) target ∧
    Arrives (erase mover source) other target mover' other'

/-- The positions in the list are those that the pairs of words in `R` encode, after the turn has passed. -/
structure Matches (σ : Point → Point) (hand otherHand : Nat) (list : List Position) (R : UInt32 → UInt32 → Prop) :
    Prop where
  complete : ∀ t ∈ list, ∃ mover other, R mover other ∧ Encodes σ t other mover otherHand hand
  sound : ∀ mover other, R mover other → ∃ t ∈ list, Encodes σ t other mover otherHand hand

section
variable {σ : Point → Point} {s : Position} {mover other : UInt32} {hand otherHand : Nat}

theorem Matches.single (e : Encodes σ s mover other hand otherHand) :
    Matches σ hand otherHand [s.endTurn] fun mover' other' => mover' = mover ∧ other' = other where
  complete _ h := ⟨_, _, ⟨rfl, rfl⟩, List.mem_singleton.mp h ▸ e.endTurn⟩
  sound _ _ h := ⟨_, List.mem_singleton_self _, h.1 ▸ h.2 ▸ e.endTurn⟩

/-- A choice of a point from a list matches a choice from a word. -/
theorem Matches.flatMap {list : List Point} {x : UInt32} {f : Point → List Position} {R : Point → UInt32 → UInt32 → Prop}
    (a : Automorphism σ) (same : ∀ p, σ p ∈ list ↔ has x p)
    (each : ∀ p, has x p → Matches σ hand otherHand (f (σ p)) (R p)) :
    Matches σ hand otherHand (list.flatMap f) fun mover other => ∃ p, has x p ∧ R p mover other := by
  constructor
  · intro t h
    have ⟨q, hq, ht⟩ := List.mem_flatMap.mp h
    obtain ⟨p, rfl⟩ := a.surjective q
    have hp := (same p).mp hq
    have ⟨mover, other, r, e⟩ := (each p hp).complete t ht
    exact ⟨mover, other, ⟨p, hp, r⟩, e⟩
  · intro mover other ⟨p, hp, r⟩
    have ⟨t, ht, e⟩ := (each p hp).sound mover other r
    exact ⟨t, List.mem_flatMap.mpr ⟨_, (same p).mpr hp, ht⟩, e⟩

theorem Matches.congr {list R R'} (m : Matches σ hand otherHand list R) (h : ∀ x y, R x y ↔ R' x y) :
    Matches σ hand otherHand list R' :=
  (funext fun x => funext fun y => propext (h x y) : R = R') ▸ m

theorem has_of_capturable {x : UInt32} {p : Point} (h : has (capturable x) p) : has x p := by
  simp only [capturable] at h
  split at h
  · exact h
  · rw [has_and, Bool.and_eq_true] at h
    exact h.1

theorem has_targets (flying : Bool) (source target : Point) :
    has (targets flying mover other source) target =
      (has (free mover other) target && (flying && count mover = 3 || adjacent source target)) := by
  unfold targets
  cases flying && count mover = 3 <;> simp [has_neighbours]

theorem Encodes.arrive (e : Encodes σ s mover other hand otherHand) {target : Point} (empty : has other target = false) :
    Matches σ hand otherHand (s.arrive (σ target)) (Arrives mover other target) := by
  have e := e.put empty
  unfold Position.arrive Arrives
  generalize s.put (σ target) = s at e
  have condition : (inMill (s.owns s.turn) (σ target) ∧ s.pointsOf s.turn.other ≠ []) ↔
      captures (add mover target) other target := by
    simp [captures, e.automorphism.inMill_eq e.owns, ← e.count_other]
  simp only [condition]
  split
  · rw [List.map_eq_flatMap]
    refine (Matches.flatMap e.automorphism e.mem_capturable fun _ h => .single (e.capture (has_of_capturable h))).congr ?_
    exact fun _ _ => ⟨fun ⟨p, h, m, o⟩ => ⟨m, p, h, o⟩, fun ⟨m, p, h, o⟩ => ⟨p, h, m, o⟩⟩
  · exact .single e

theorem Encodes.moves (e : Encodes σ s mover other hand otherHand) (rules : Rules) :
    Matches σ (hand - 1) otherHand (s.moves rules) (Move rules.flying mover other hand) := by
  have empty {p} (h : has (free mover other) p) : has other p = false := by
    simp [has_free] at h
    exact h.2
  unfold Position.moves Move
  rw [e.hand_eq]
  split
  · exact .flatMap e.automorphism e.mem_emptyPoints fun _ h => e.takeFromHand.arrive (empty h)
  · rw [show hand - 1 = hand by omega]
    refine .flatMap e.automorphism (fun p => by rw [Position.mem_pointsOf, e.owns]) fun source owned => ?_
    refine .flatMap e.automorphism (fun p => ?_) fun _ h => (e.lift owned).arrive (empty ?_)
    · rw [List.mem_filter, e.mem_emptyPoints, e.count_mover, e.automorphism.adjacent, has_targets, Bool.and_eq_true]
    · rw [has_targets, Bool.and_eq_true] at h
      exact h.1

end

theorem Position.turn_of_arrive {s t : Position} {p : Point} (h : t ∈ s.arrive p) : t.turn = s.turn.other := by
  simp only [arrive] at h
  split at h
  · obtain ⟨_, _, rfl⟩ := List.mem_map.mp h
    rfl
  · rw [List.mem_singleton.mp h]
    rfl

theorem Position.turn_of_moves {s t : Position} {rules : Rules} (h : t ∈ s.moves rules) : t.turn = s.turn.other := by
  simp only [moves] at h
  split at h <;> simp only [List.mem_flatMap] at h
  · have ⟨_, _, h⟩ := h
    exact (turn_of_arrive h :)
  · have ⟨_, _, _, _, h⟩ := h
    exact (turn_of_arrive h :)

end Morris
