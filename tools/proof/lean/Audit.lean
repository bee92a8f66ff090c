import Lean
import Check

/-!
# The code that runs is the code that was proved

The theorem's axioms show an unfinished proof, but not compiled code that takes the place of a definition. So the build
fails if the checker declares any, or anything that could justify a false `csimp` rule. This file is no part of the
checker.
-/

open Lean

def escapesKernel (env : Environment) (constant : ConstantInfo) : Bool :=
  (Compiler.getImplementedBy? env constant.name).isSome || isExtern env constant.name ||
    (getExportNameFor? env constant.name).isSome || constant.isUnsafe || constant matches .axiomInfo _ ||
    [``sorryAx, `Lean.ofReduceBool, `Lean.ofReduceNat].any constant.getUsedConstantsAsSet.contains

run_cmd do
  let env ← getEnv
  let mut found : Array String := #[]
  for name in env.header.moduleNames, contents in env.header.moduleData do
    if [`Init, `Std, `Lean].contains name.getRoot then continue
    found := found ++ (contents.constants.filter (escapesKernel env)).map (·.name.toString)
  unless found.isEmpty do
    throwError "The kernel does not check what these do: {toString found.qsort.toList}"
