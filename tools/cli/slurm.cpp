#include "tools/cli/slurm.hpp"

#include <fmt/format.h>

#include "solver/schedule/estimate.hpp"
#include "solver/schedule/memory.hpp"
#include "system/io/output.hpp"
#include "system/io/user.hpp"
#include "system/machine/limits.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

// The start of the script. A job checks its own state before it asks to be requeued, because a
// cancelled job is killed by a signal too, and must not come back.
constexpr const char* script_head = R"script(#!/bin/sh
# Submits the Slurm jobs that build a Merels database, and prints the number of the last.
# Arguments go to sbatch, such as --partition=long. After a failure, run this script again.
set -eu
merels=${{MERELS_PROGRAM:-}}
[ -n "$merels" ] || merels={program}

# sbatch refuses --mem together with --mem-per-cpu or --mem-per-gpu.
ask_for_memory=yes
for argument do
  case $argument in --mem-per-*) ask_for_memory= ;; esac
done

# If the script stops early, as at a site's limit on jobs, it takes back what it has submitted.
submitted='' answer='' cluster=''
cancel_submitted() {{
  [ -n "$submitted$answer" ] || return 0
  # shellcheck disable=SC2086  # a list of numbers
  scancel ${{cluster:+"--clusters=$cluster"}} $submitted ${{answer%%;*}}
  echo "Not all jobs could be submitted, so the others were cancelled." \
    "If the site limits their number, plan again with a smaller --split." >&2
}}
trap cancel_submitted EXIT
trap 'exit 1' HUP INT TERM

# job CORES MEGABYTES MINUTES AFTER "OPTION..." [SBATCH OPTION]...
# Submits one job and sets $id. Of two --dependency options sbatch takes the last, so yours holds
# for the jobs that wait for no other, and through them for all the rest.
job() {{
  cores=$1 megabytes=$2 minutes=$3 after=$4 options=$5
  shift 5
  # shellcheck disable=SC2086  # a list of options
  answer=$(sbatch --parsable --job-name=merels --output=merels-%j.log --open-mode=append \
    --requeue --kill-on-invalid-dep=yes --nodes=1 --ntasks=1 --cpus-per-task="$cores" \
    ${{ask_for_memory:+"--mem=$megabytes"}} --time="$minutes" "$@" \
    ${{after:+"--dependency=afterok$after"}} \
    /dev/stdin "$merels" solve --db {folder} {game} $options <<'END'
#!/bin/sh
# Slurm requeues a job whose node has failed, but not one whose process was killed.
"$@" && exit
status=$?
if [ "$status" -gt 128 ] && [ "${{SLURM_RESTART_COUNT:-0}}" -lt 5 ] &&
  [ "$(squeue --noheader --format=%T --jobs="$SLURM_JOB_ID")" = RUNNING ]; then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
END
  ) || exit
  # The answer is NUMBER or NUMBER;CLUSTER. With --test-only there is none.
  [ -n "$answer" ] || exit 0
  case $answer in *\;*) cluster=${{answer#*;}} ;; esac
  id=${{answer%%;*}}
  submitted="$submitted $id" answer=''
}}

)script";

std::string game_options(const SolveOptions& options) {
  std::string text = fmt::format("--rules {} --distance {}", describe(options.rules),
                                 distance_name(options.detail));
  if (options.max_total) text += fmt::format(" --max-total {}", *options.max_total);
  return text;
}

std::string job_numbers(const std::set<int>& jobs) {
  std::string text;
  for (const int job : jobs) text += fmt::format("$job{}", job + 1);
  return text;
}

std::string submission(const SolveOptions& options, const Job& job) {
  constexpr std::uint64_t mebibyte = 1 << 20;
  const std::uint64_t needed = SolveMemory(options.rules, job.steps, options.threads).needed();
  const std::uint64_t memory =
      std::min({modest_memory(needed), 2 * needed, options.memory.value_or(UINT64_MAX)});
  if (memory < needed) {
    throw Error(Fault::system, fmt::format("a job needs {} of memory, but --memory allows {}",
                                           readable_size(needed), readable_size(memory)));
  }
  // The limit is 15 minutes plus ten times the estimate, because a shared disk can be slow and
  // Slurm does not requeue a job that runs out of time.
  const auto minutes = static_cast<int>(15 + 10 * seconds_for(job.steps) / options.threads / 60);
  constexpr std::uint64_t for_the_shell = 64;
  const std::uint64_t mebibytes = memory / mebibyte + 1;
  return fmt::format(R"(job {0} {1} {2} "{3}" "--steps {4}-{5} --threads {0} --memory {6}M" "$@")",
                     options.threads, mebibytes + for_the_shell, minutes, job_numbers(job.after),
                     job.range().first, job.range().last, mebibytes);
}

}  // namespace

// The nodes are expected to see this program where it is now.
std::string slurm_script(const SolveOptions& options, const std::vector<Job>& jobs) {
  std::string script =
      fmt::format(script_head, fmt::arg("program", shell_word(program_path().value_or("merels"))),
                  fmt::arg("folder", shell_word(absolute(options.folder).string())),
                  fmt::arg("game", game_options(options)));
  std::set<int> unawaited;
  for (int number = 0; number < static_cast<int>(jobs.size()); ++number) {
    script += fmt::format("{}\njob{}=:$id\n", submission(options, jobs[number]), number + 1);
    unawaited.insert(number);
    for (const int earlier : jobs[number].after) unawaited.erase(earlier);
  }
  return script + fmt::format(R"(
# With every table there, this removes the work files and logs the value of the start.
job 1 512 30 "{}" "" "$@"
trap - EXIT
echo "$id"
)",
                              job_numbers(unawaited));
}

}  // namespace merels
