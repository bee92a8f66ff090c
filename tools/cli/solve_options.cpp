#include "tools/cli/solve_options.hpp"

#include <cmath>
#include <cstdlib>

#include "system/io/user.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tools/cli/database_options.hpp"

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
  throw Error(Fault::bad_input,
              "--memory takes a size such as 4G, 500M or 2.5GiB, not " + quote(text));
}

}  // namespace

Option threads_option() {
  return {"--threads", "N", "The most threads to use (default: $OMP_NUM_THREADS, else one a core)"};
}

int read_threads(const Arguments& arguments) {
  return arguments.number("--threads", 1, most_threads).value_or(default_threads());
}

std::vector<Option> solve_options(std::initializer_list<Option> more) {
  std::vector<Option> options = {
      {"--distance", "none|capture|end",
       "Store outcomes only, plies to the next capture (default), or to the end too"},
      {"--max-total", "N", "Only the moving phase, with up to N stones in all"},
      threads_option(),
      {"--memory", "SIZE",
       "The most memory to use, such as 4G (default: what helps, if it is free)"}};
  options.insert(options.end(), more);
  return options;
}

SolveOptions read_solve_options(const Arguments& arguments) {
  const Location location = locate(arguments);
  SolveOptions options = {
      .folder = location.folder.path(),
      .rules = location.rules,
      .max_total = arguments.number("--max-total", 2 * fewest_stones, 2 * most_stones),
      .threads = read_threads(arguments),
      .simd = lower_case(environment("MERELS_SIMD").value_or(""))};
  if (const auto detail = arguments.choice("--distance", {"none", "capture", "end"})) {
    options.detail = static_cast<Metric>(*detail);
  }
  if (const auto memory = arguments.text("--memory")) options.memory = parse_size(*memory);
  return options;
}

}  // namespace merels
