#include "tools/cli/solve_options.hpp"

#include <cmath>
#include <cstdlib>

#include "system/io/user.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tools/cli/shared_options.hpp"

namespace merels {
namespace {

// As in the GNU tools, G and GiB are powers of 1024, and GB is a power of 1000.
std::optional<double> bytes_in_unit(std::string_view unit) {
  if (unit.empty() || unit == "b") return 1;
  const std::size_t prefix = std::string_view("kmgt").find(unit.front());
  const std::string_view rest = unit.substr(1);
  if (prefix == std::string_view::npos || !(rest.empty() || rest == "ib" || rest == "b")) {
    return std::nullopt;
  }
  return std::pow(rest == "b" ? 1000 : 1024, prefix + 1);
}

std::uint64_t parse_size(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const double bytes = number * bytes_in_unit(lower_case(trimmed(end))).value_or(0);
  if (bytes >= 1 && bytes < 1e18) return static_cast<std::uint64_t>(bytes);
  refuse("--memory takes a size such as 4G, 500M or 2.5GiB, not " + quote(text));
}

}  // namespace

void add_solve_options(CommandLine& line, SolveOptions& options) {
  line.add_value("--distance", "none|capture|end",
                 "Store outcomes only, plies to the next capture (default), or to the end too",
                 [&options](const std::string& text) {
                   options.detail = static_cast<Metric>(
                       parse_choice("--distance", text, {"none", "capture", "end"}));
                 });
  add_max_total(line, options.max_total);
  add_threads(line, options.threads);
  line.add_value("--memory", "SIZE",
                 "The most memory to use, such as 4G (default: what helps, if it is free)",
                 [&options](const std::string& text) { options.memory = parse_size(text); });
}

void complete_solve_options(const DatabaseOptions& where, SolveOptions& options) {
  const Location location = where.locate();
  options.folder = location.folder.path();
  options.rules = location.rules;
  if (options.threads == 0) options.threads = default_threads();
  options.simd = lower_case(environment("MERELS_SIMD").value_or(""));
}

}  // namespace merels
