#include "tools/cli/solving.hpp"

#include <fmt/core.h>

#include <iostream>

#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/io/streams.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/report/solve_advice.hpp"

namespace merels {

std::string solve_with_progress(const SolveOptions& options,
                                const std::function<void(const Estimate&)>& on_start) {
  ProgressMeter meter("Solving");
  std::size_t made = 0;
  const auto note_start = [&](const Estimate& estimate) {
    made = estimate.tables_missing;
    if (on_start) on_start(estimate);
  };
  const auto on_progress = [&](double share_done, const Subspace& finished) {
    meter.update(share_done, to_string(finished));
  };
  solve(options, {.on_start = note_start, .on_progress = on_progress});
  if (made == 0) return "There was nothing left to make.";
  return fmt::format("Made {} {} in {}.", grouped(made), made == 1 ? "table" : "tables",
                     time_text(meter.seconds()));
}

bool offer_to_solve(const MissingTable& table) {
  static bool declined = false;
  // A script that runs at a terminal takes the output, and must not wait for an answer.
  if (declined || !is_typed_in(stdin) || !terminal_of(stdout) || !terminal_of(stderr)) return false;
  const std::optional<SolveOptions> options = solve_for(table);
  if (!options) return false;
  flush_output();
  tell_message(
      fmt::format("{} is not solved yet, and {}. The tables go into {}.",
                  table.kind == StoreKind::empty_folder ? "The game" : "This part of the game",
                  cost_text(*options), table.path.string()));
  tell("Solve it now? [y/N] ");
  std::string typed;
  if (!std::getline(std::cin, typed)) tell("\n");
  const std::string answer = lower_case(trimmed(typed));
  declined = answer != "y" && answer != "yes";
  if (!declined) tell(solve_with_progress(*options) + "\n\n");
  return !declined;
}

}  // namespace merels
