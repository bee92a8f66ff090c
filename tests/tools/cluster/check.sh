#!/usr/bin/env bash
# Builds a database through `merels plan --slurm` on a real Slurm, and kills jobs on the way.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/common.sh
source "$here/../../../tools/common.sh"

if [[ ${1-} != --within-slurm ]]; then
  install_packages shellcheck
  configure ""
  build merels
  exec "$here/with-slurm.sh" "$here/check.sh" --within-slurm
fi
merels=$build_dir/merels
game=(--stones 5 --distance end)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
shared="$scratch/it's shared"

# submit [SBATCH OPTION]...
submit() {
  "$merels" plan --slurm "${game[@]}" --split 6 --threads 1 --db "$shared" >submit.sh
  sh submit.sh "$@"
}

# within SECONDS COMMAND...
within() {
  local end=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < end)) || fail "Gave up waiting for: ${*:2}" "$(squeue)" "$(tail ./*.log)"
    sleep 0.02
  done
}

field() { scontrol show job "$1" | grep -oP "\\b$2=\\K\\S+"; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

# Stops a solver that has begun and is not done, and sets `solver` and `job`.
catch_solver() {
  for solver in $(pgrep --exact merels); do
    kill -STOP "$solver" 2>/dev/null || continue
    job=$(grep -zoP '^SLURM_JOB_ID=\K.*' "/proc/$solver/environ" 2>/dev/null | tr -d '\0') &&
      grep -q Processor "merels-$job.log" && ! grep -q Value "merels-$job.log" && return
    kill -CONT "$solver" 2>/dev/null
  done
  return 1
}

"$merels" solve "${game[@]}" --db local >local.out 2>/dev/null

last=$(submit)
shellcheck submit.sh
within 60 catch_solver
scancel "$job"
kill -KILL "$solver" 2>/dev/null || true
within 60 queue_is_empty
[[ $(field "$job" JobState) == CANCELLED && $(field "$last" JobState) == CANCELLED ]] ||
  fail "A cancelled job came back, or one that needs it was run."
echo "A cancelled job stays cancelled, and ends those that need it."

gate=$(sbatch --parsable --hold --mem=10 --output=/dev/null --wrap=true)
last=$(submit --mem-per-cpu=1G --dependency="afterok:$gate")
[[ $(field $((gate + 1)) Dependency) == "afterok:$gate("* && $(field "$last" MinMemoryCPU) == 1G &&
  $(field "$last" Dependency) == "afterok:$((last - 1))("* ]] ||
  fail "The options of the user and of the script were not combined:" "$(scontrol show job)"
echo "A user's dependency and memory for each core go together with the script's options."
scontrol release "$gate"
within 60 catch_solver
kill -KILL "$solver"
within 300 queue_is_empty
[[ $(field "$job" Restarts) == 1 && $(field "$job" JobState) == COMPLETED ]] ||
  fail "The killed job was not requeued:" "$(scontrol show job "$job")"
grep -q "are there already" "merels-$last.log" || fail "The jobs left tables for the last to make."
grep -qFf local.out "merels-$last.log" || fail "The last job did not log the start's value."
diff -r local "$shared"
echo "After a killed job was requeued, the jobs have made the bytes of a local solve."
