import Morris.Checker
import Morris.Proof.Cache
import Morris.Proof.Moves

/-! # What each of the checker's tests says about the game -/

namespace Morris.Checker
open Bits Cache

/-- The certificate's set: the positions that a set bit encodes, with any symmetry and either colour to move. -/
def InSet (c : Certificate) (s : Position) : Prop :=
  ∃ r ∈ c.records, ∃ rank : UInt32, c.lists r rank.toNat ∧
    ∃ σ, Encodes σ s (c.decode r rank) r.formation r.opponentHand.toNat r.proverHand.toNat

/-- The opponent is to move, and has too few stones or is in the set. -/
def Safe (c : Certificate) (s : Position) : Prop := s.stones s.turn < 3 ∨ InSet c s

/-- The prover is to move, has enough stones, and has a move to a safe position. -/
def Answered (c : Certificate) (s : Position) : Prop := 3 ≤ s.stones s.turn ∧ ∃ t ∈ s.moves c.rules, Safe c t

variable {c : Certificate} {hint : Hint} {σ : Point → Point} {s : Position} {prover opponent : UInt32}
  {hand opponentHand : Nat}

theorem isListed_sound (h : isListed c hint prover opponent hand opponentHand)
    (e : Encodes σ s opponent prover opponentHand hand) : InSet c s := by
  unfold isListed at h
  split at h
  next inside =>
    simp only [Bool.and_eq_true, beq_iff_eq] at h
    have ⟨⟨⟨⟨hand_eq, opponentHand_eq⟩, formation⟩, listed⟩, decoded⟩ := h
    refine ⟨_, Array.getElem_mem inside, _, listed, ?_⟩
    rw [hand_eq, opponentHand_eq, formation, decoded]
    exact e.image _
  contradiction

theorem capturesPass_sound {rules : Rules} {test : UInt32 → Bool} {victims other : UInt32} {earned : Nat}
    (h : capturesPass rules test victims other earned) :
    ∃ other', Captures rules other other' earned ∧ test other' := by
  induction earned generalizing victims other with
  | zero => exact ⟨_, rfl, h⟩
  | succ earned rest =>
    simp only [capturesPass] at h
    split at h <;> rw [Bool.and_eq_true] at h
    · exact ⟨_, .inl ⟨h.1, rfl⟩, h.2⟩
    · have ⟨_, captures, passes⟩ := rest h.2
      exact ⟨_, .inr ⟨_, h.1, captures⟩, passes⟩

theorem isAnswer_sound (h : isAnswer c hint prover opponent hand opponentHand)
    (e : Encodes σ s prover opponent hand opponentHand) : Answered c s := by
  simp only [isAnswer, Bool.and_eq_true, decide_eq_true_eq] at h
  have ⟨⟨enough, legal⟩, passes⟩ := h
  have ⟨_, captures, safe⟩ := capturesPass_sound passes
  rw [Bool.or_eq_true, decide_eq_true_eq] at safe
  have move {prover' opponent'}
      (a : Arrives c.rules (if hand > 0 then prover else erase prover hint.source) opponent hint.target
        prover' opponent') :
      Move c.rules prover opponent hand prover' opponent' := by
    by_cases placing : hand > 0 <;> simp only [Move, placing, if_true, if_false, Bool.and_eq_true] at a legal ⊢
    · exact ⟨_, legal, a⟩
    · exact ⟨_, legal.1, _, legal.2, a⟩
  have ⟨t, member, et⟩ := (e.moves c.rules).sound _ _ (move ⟨rfl, captures⟩)
  exact ⟨e.stones ▸ enough, t, member, safe.imp (et.stones ▸ ·) (isListed_sound · et)⟩

/-- The prover can answer in every position with these stones that follows a move from the record. -/
def Good (c : Certificate) (r : Record) (opponent prover : UInt32) : Prop :=
  ∀ σ s, Encodes σ s prover opponent r.proverHand.toNat (r.opponentHand.toNat - 1) → Answered c s

variable {r : Record} {plan : Finder.Plan}

theorem checkTurn_sound (opponent prover : UInt32) :
    Ensures (Good c r · r.formation) (checkTurn c r plan opponent prover) (Good c r opponent prover) := by
  unfold checkTurn
  refine .ite (fun intact => ?_) fun _ => (Ensures.require _).imp fun h _ _ => isAnswer_sound h
  rw [beq_iff_eq.mp intact]
  exact Ensures.requireOnce (good := (Good c r · r.formation)) (fun _ h _ _ => isAnswer_sound h) _

theorem checkCaptures_sound (opponent prover : UInt32) (earned : Nat) :
    Ensures (Good c r · r.formation) (checkCaptures c r plan opponent prover earned)
      (∀ prover', Captures c.rules prover prover' earned → Good c r opponent prover') := by
  induction earned generalizing prover with
  | zero => exact (checkTurn_sound _ _).imp fun good _ (same : _ = prover) => same ▸ good
  | succ earned rest =>
    have stopping : Ensures (Good c r · r.formation)
        (fun cache => if mayStop c.rules prover then checkTurn c r plan opponent prover cache else cache)
        (mayStop c.rules prover → Good c r opponent prover) :=
      .ite (fun _ => (checkTurn_sound _ _).imp fun good _ => good) fun no => .skip (absurd · no)
    refine (stopping.andThen (.forPoints (fun victim => rest (erase prover victim)) (capturable prover))).imp ?_
    rintro ⟨stops, takes⟩ _ (⟨may, rfl⟩ | ⟨victim, allowed, captures⟩)
    · exact stops may
    · exact takes victim allowed _ captures

theorem checkArrival_sound (rest : UInt32) (target : Point) :
    Ensures (Good c r · r.formation) (checkArrival c r plan rest target)
      (∀ opponent prover, Arrives c.rules rest r.formation target opponent prover → Good c r opponent prover) :=
  (checkCaptures_sound _ _ _).imp fun all _ _ ⟨same, captures⟩ => same ▸ all _ captures

/-- The prover can answer every move of the opponent's stones `x`. -/
def AllAnswered (c : Certificate) (r : Record) (x : UInt32) : Prop :=
  ∀ opponent prover, Move c.rules x r.formation r.opponentHand.toNat opponent prover → Good c r opponent prover

theorem checkPosition_sound (x : UInt32) :
    Ensures (Good c r · r.formation) (checkPosition c r plan x) (AllAnswered c r x) := by
  unfold checkPosition AllAnswered Move
  refine .ite (fun placing => ?_) fun moving => ?_
  · simp only [if_pos placing]
    exact (Ensures.forPoints (checkArrival_sound x) _).imp fun all _ _ ⟨target, h, a⟩ => all target h _ _ a
  · simp only [if_neg moving]
    exact (Ensures.forPoints (fun _ => .forPoints (checkArrival_sound _) _) _).imp
      fun all _ _ ⟨source, owned, target, h, a⟩ => all source owned target h _ _ a

theorem checkBitmap_sound :
    Ensures (Good c r · r.formation) (checkBitmap c r plan) (∀ i < r.length.toNat, ∀ j < 8,
      Certificate.bitIsSet (c.byte r i) j → AllAnswered c r (c.decode r (8 * i + j).toUInt32)) := by
  unfold checkBitmap
  refine .forBelow (fun i => .ite (fun zero => .skip ?_) fun _ => .forBelow (fun j => ?_) 8) _
  · simp [beq_iff_eq.mp zero, Certificate.bitIsSet]
  · exact .ite (fun _ => (checkPosition_sound _).imp fun h _ => h) fun clear => .skip (absurd · clear)

theorem checkRecord_sound (h : checkRecord c r) {rank : UInt32} (listed : c.lists r rank.toNat) :
    AllAnswered c r (c.decode r rank) := by
  have valid : Valid (Good c r · r.formation) (emptyCache r) :=
    fun _ member nonzero => absurd (Array.eq_of_mem_replicate member) nonzero
  have ⟨_, all⟩ := (checkBitmap_sound _ valid).2 (bne_iff_ne.mp h)
  simp only [Certificate.lists, Bool.and_eq_true, decide_eq_true_eq] at listed
  have := all _ listed.1 _ (Nat.mod_lt _ (by decide)) listed.2
  rwa [Nat.div_add_mod, Nat.toUInt32, UInt32.ofNat_toNat] at this

/-- If no record fails, the prover can answer every move from the set. -/
theorem closed (h : failingRecord c = none) (member : InSet c s) : ∀ t ∈ s.moves c.rules, Answered c t := by
  have ⟨r, recorded, rank, listed, σ, e⟩ := member
  have passed : checkRecord c r := by
    have : (if checkRecord c r then none else some r) = none :=
      Array.findSome?_eq_none_iff.mp h _ (Array.mem_map_of_mem recorded)
    simpa using this
  intro t move
  have ⟨_, _, move, et⟩ := (e.moves c.rules).complete t move
  exact checkRecord_sound passed listed _ _ move σ t et

end Morris.Checker
