import Morris.Theorem

/-! # The theorem rests on Lean's three standard axioms alone

The build prints the axioms, and fails if they are any others, such as that of an unfinished proof. -/

#print axioms Morris.draw_of_accepted

/-- info: 'Morris.draw_of_accepted' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms Morris.draw_of_accepted
