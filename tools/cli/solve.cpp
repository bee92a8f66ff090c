// `merels solve`: builds a database, and reports on the work before, during and after it.
#include "solver/solve.hpp"

#include <fmt/format.h>

#include <string>

#include "db/query/database.hpp"
#include "system/io/output.hpp"
#include "system/machine/limits.hpp"
#include "system/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/solve_options.hpp"
#include "tools/cli/solving.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

void announce(const SolveOptions& options, const Estimate& estimate) {
  tell(fmt::format("Rules:     {}\n{}Database:  {}\n", describe(options.rules),
                   note_on_board(options.rules), options.folder.string()));
  if (estimate.tables_missing == 0) {
    tell(fmt::format("Tables:    all {} are there already\n",
                     options.step_range ? "of these steps" : grouped(estimate.tables_wanted)));
    return;
  }
  tell(fmt::format("Tables:    {} of {} to make, about {} ({} of disk free)\n",
                   grouped(estimate.tables_missing), grouped(estimate.tables_wanted),
                   readable_size(estimate.disk_needed), readable_size(estimate.disk_free)));
  if (estimate.disk_free < estimate.disk_needed) {
    tell("           If the disk fills, the solve stops, and can carry on later.\n");
  }
  tell(fmt::format("Memory:    needs {}, may use {}\n", readable_size(estimate.memory_needed),
                   readable_size(estimate.memory_limit)));
  tell(fmt::format("Processor: {}, {}\n", counted(estimate.threads, "thread", "threads"),
                   estimate.simd));
}

// A command that the tables of this solve can answer.
std::string next_command(const SolveOptions& options, Outcome start) {
  // The other steps may not have been solved yet.
  if (options.step_range) return "merels plan";
  // Every endgame database has three stones against three, and every board the inner ring.
  return start == Outcome::unknown ? "merels probe --white c5,e4,d3 --black d5,e3,c4"
                                   : "merels probe start";
}

}  // namespace

int run_solve(CommandLine& line, const DatabaseOptions& where) {
  SolveOptions options;
  add_solve_options(line, options);
  line.add_value("--steps", "FIRST-LAST",
                 "Only these steps, beside other solvers: see 'merels plan --slurm'",
                 [&](const std::string& text) {
                   const auto [first, last] = parse_range("--steps", text);
                   options.step_range = {first, last};
                 });
  line.read({"merels solve", "merels solve --rules no-flying --distance none",
             "merels solve --stones 5 --distance end --db five",
             "MERELS_SIMD=avx2 merels solve --max-total 9 --threads 1"});

  complete_solve_options(where, options);
  const std::string made =
      solve_with_progress(options, [&](const Estimate& estimate) { announce(options, estimate); });

  const Database database(Folder(options.folder), options.rules);
  const Value start = database.try_value(start_position(options.rules));
  print(start_value_text(start) + "\n");
  flush_output();

  tell(fmt::format("{} Try next:\n  {}{}\n", made, next_command(options, start.outcome),
                   where.as_arguments(options.rules)));
  return 0;
}

}  // namespace merels
