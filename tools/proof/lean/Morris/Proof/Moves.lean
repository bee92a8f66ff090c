import Morris.Proof.Encoding

/-! # The moves on words are exactly the moves of the game -/

namespace Morris
open Bits

/-- With so many captures earned, the mover can leave `other'` of the stones `other`. -/
def Captures (rules : Rules) (other other' : UInt32) : (earned : Nat) → Prop
  | 0 => other' = other
  | earned + 1 => (mayStop rules other ∧ other' = other) ∨
    ∃ victim, has (capturable other) victim ∧ Captures rules (erase other victim) other' earned

/-- The mover, whose other stones are `rest`, puts a stone on `target`, which leaves `mover'` and `other'`. -/
def Arrives (rules : Rules) (rest other : UInt32) (target : Point) (mover' other' : UInt32) : Prop :=
  mover' = add rest target ∧ Captures rules other other' (earned rules (add rest target) target)

/-- A legal move, on words. -/
def Move (rules : Rules) (mover other : UInt32) (hand : Nat) (mover' other' : UInt32) : Prop :=
  if hand > 0 then ∃ target, has (free mover other) target ∧ Arrives rules mover other target mover' other'
  else ∃ source, has mover source ∧ ∃ target, has (targets rules.flying mover other source) target ∧
    Arrives rules (erase mover source) other target mover' other'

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

theorem Matches.append {list list' R R'} (m : Matches σ hand otherHand list R)
    (m' : Matches σ hand otherHand list' R') :
    Matches σ hand otherHand (list ++ list') fun mover other => R mover other ∨ R' mover other where
  complete t h := (List.mem_append.mp h).elim
    (fun h => have ⟨_, _, r, e⟩ := m.complete t h; ⟨_, _, .inl r, e⟩)
    (fun h => have ⟨_, _, r, e⟩ := m'.complete t h; ⟨_, _, .inr r, e⟩)
  sound _ _ h := h.elim
    (fun r => have ⟨t, h, e⟩ := m.sound _ _ r; ⟨t, List.mem_append_left _ h, e⟩)
    (fun r => have ⟨t, h, e⟩ := m'.sound _ _ r; ⟨t, List.mem_append_right _ h, e⟩)

theorem Matches.onlyIf {list R} (m : Matches σ hand otherHand list R) (condition : Prop) [Decidable condition] :
    Matches σ hand otherHand (if condition then list else []) fun mover other => condition ∧ R mover other := by
  split
  next yes => simpa only [yes, true_and] using m
  next no => exact ⟨nofun, fun _ _ h => absurd h.1 no⟩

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

theorem Encodes.captures (e : Encodes σ s mover other hand otherHand) (rules : Rules) (earned : Nat) :
    Matches σ hand otherHand (s.capture rules earned) fun mover' other' =>
      mover' = mover ∧ Captures rules other other' earned := by
  induction earned generalizing s other with
  | zero => exact .single e
  | succ earned rest =>
    have stops : (rules.captureOptional ∨ s.pointsOf s.turn.other = []) ↔ mayStop rules other := by
      simp [mayStop, ← e.count_other]
    have taking := Matches.flatMap (f := fun victim => (s.remove victim).capture rules earned) e.automorphism
      e.mem_capturable fun _ h => rest (e.capture (has_of_capturable h))
    refine (((Matches.single e).onlyIf _).append taking).congr fun mover' _ => ?_
    by_cases same : mover' = mover <;> simp [stops, Captures, same]

theorem Encodes.arrive (e : Encodes σ s mover other hand otherHand) (rules : Rules) {target : Point}
    (empty : has other target = false) :
    Matches σ hand otherHand (s.arrive rules (σ target)) (Arrives rules mover other target) := by
  have e := e.put empty
  unfold Position.arrive Arrives
  simp only [e.automorphism.millsThrough, e.owns, earned_eq]
  exact e.captures rules _

theorem Encodes.moves (e : Encodes σ s mover other hand otherHand) (rules : Rules) :
    Matches σ (hand - 1) otherHand (s.moves rules) (Move rules mover other hand) := by
  have empty {p} (h : has (free mover other) p) : has other p = false := by
    simp [has_free] at h
    exact h.2
  unfold Position.moves Move
  rw [e.hand_eq]
  split
  · exact .flatMap e.automorphism e.mem_emptyPoints fun _ h => e.takeFromHand.arrive rules (empty h)
  · rw [show hand - 1 = hand by omega]
    refine .flatMap e.automorphism (fun p => by rw [Position.mem_pointsOf, e.owns]) fun source owned => ?_
    refine .flatMap e.automorphism (fun p => ?_) fun _ h => (e.lift owned).arrive rules (empty ?_)
    · rw [List.mem_filter, e.mem_emptyPoints, e.count_mover, e.automorphism.adjacent, has_targets, Bool.and_eq_true]
    · rw [has_targets, Bool.and_eq_true] at h
      exact h.1

end

theorem Position.turn_of_capture {s t : Position} {rules : Rules} {earned : Nat} (h : t ∈ s.capture rules earned) :
    t.turn = s.turn.other := by
  induction earned generalizing s with
  | zero => exact List.mem_singleton.mp h ▸ rfl
  | succ earned rest =>
    simp only [capture, List.mem_append, List.mem_ite_nil_right, List.mem_singleton, List.mem_flatMap] at h
    obtain ⟨_, rfl⟩ | ⟨_, _, h⟩ := h
    · rfl
    · exact (rest h :)

theorem Position.turn_of_moves {s t : Position} {rules : Rules} (h : t ∈ s.moves rules) : t.turn = s.turn.other := by
  simp only [moves] at h
  split at h <;> simp only [List.mem_flatMap] at h
  · have ⟨_, _, h⟩ := h
    exact (turn_of_capture h :)
  · have ⟨_, _, _, _, h⟩ := h
    exact (turn_of_capture h :)

end Morris
