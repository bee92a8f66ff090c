import Morris.Proof.Checker

/-!
# If the checker accepts a certificate, the game is a draw

The lemmas are in `Proof/`. `Bits`, `Symmetry`, `Encoding` and `Moves` relate machine words to the game, `Cache` covers
the loops, and `Checker` shows that the prover can answer every move from the set.
-/

namespace Morris
open Checker

/-- A side cannot force a win while the other can always move back into the set. -/
theorem no_win {c : Certificate} (accepted : failingRecord c = none) {side : Colour} {s : Position}
    (win : CanForceWin c.rules side s) : (s.turn = side → ¬Safe c s) ∧ (s.turn ≠ side → ¬Answered c s) := by
  induction win with
  | won turn lost =>
    refine ⟨(absurd · turn), fun _ ⟨enough, _, move, _⟩ => ?_⟩
    exact lost.elim (Nat.not_lt.mpr enough) (List.ne_nil_of_mem move)
  | someMove turn notLost move _ next =>
    refine ⟨fun _ safe => safe.elim (notLost ∘ .inl) fun member => ?_, absurd turn⟩
    exact next.2 (by rw [Position.turn_of_moves move, turn]; exact side.other_ne) (closed accepted member _ move)
  | @everyMove s turn _ next =>
    refine ⟨(absurd · turn), fun _ ⟨_, t, move, safe⟩ => (next t move).1 ?_ safe⟩
    rw [Position.turn_of_moves move]
    revert turn
    cases s.turn <;> cases side <;> decide

theorem draw_of_accepted (c : Certificate) (accepted : failure c = none) : Draw c.rules := by
  unfold Checker.failure at accepted
  split at accepted
  · contradiction
  split at accepted
  · contradiction
  next forBlack forWhite =>
  rw [Bool.not_eq_true, Bool.not_eq_false'] at forBlack forWhite
  have records := Option.map_eq_none_iff.mp accepted
  exact ⟨fun win => (no_win records win).1 rfl (.inr (isListed_sound forBlack (.start _))),
    fun win => (no_win records win).2 nofun (isAnswer_sound forWhite (.start _))⟩

end Morris
