#include "tools/cli/solve_options.hpp"

#include <fmt/format.h>

#include "game/rule_table.hpp"
#include "system/machine/limits.hpp"
#include "system/machine/threads.hpp"
#include "tools/cli/shared_options.hpp"

namespace merels {

void add_solve_options(CommandLine& line, SolveOptions& options) {
  line.add_value("--distance", "none|capture|end",
                 "Store outcomes only, plies to the next capture (default), or to the end too",
                 [&options](const std::string& text) {
                   options.detail = static_cast<Metric>(
                       parse_choice("--distance", text, {"none", "capture", "end"}));
                 });
  line.add_flag("--reachable", options.reachable, "Also find which positions play can reach");
  add_max_total(line, options.max_total);
  add_threads(line, options.threads);
  line.add_value(
      "--memory", "SIZE", "The most memory to use, such as 4G (default: what helps, if it is free)",
      [&options](const std::string& text) { options.memory = parse_size("--memory", text); });
}

std::string note_on_board(const Rules& rules) {
  if (rules.board() != standard_board) return "";
  for (const RuleSet& set : rule_sets) {
    if (!set.name.ends_with("-mens") || set.rules.stones != rules.stones) continue;
    const std::string_view number = set.name.substr(0, set.name.find('-'));
    return fmt::format(
        "           This is {} stones each on the board of Nine Men's Morris.\n"
        "           For {} men's morris, which has another board, use --rules {}.\n",
        number, number, set.name);
  }
  return "";
}

void complete_solve_options(const DatabaseOptions& where, SolveOptions& options) {
  const Location location = where.locate();
  options.folder = location.folder.path();
  options.rules = location.rules;
  if (options.threads == 0) options.threads = default_threads();
  options.simd = simd_from_environment();
}

}  // namespace merels
