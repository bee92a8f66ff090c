#include "system/machine/limits.hpp"

#include <omp.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <set>
#include <vector>

#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

// The cores that OpenMP's threads may run on. The calling thread's own affinity does not tell,
// because under OMP_PLACES or OMP_PROC_BIND the runtime has already bound it to the first place.
std::uint64_t cores_for_openmp() {
  const omp_proc_bind_t binding = omp_get_proc_bind();
  int places = binding == omp_proc_bind_false ? 0 : omp_get_num_places();
  // OpenMP fixes this value, but GCC has deprecated its old name, and LLVM lacks the new one.
  constexpr auto bind_to_primary = static_cast<omp_proc_bind_t>(2);
  if (binding == bind_to_primary) places = std::min(places, 1);  // all threads share it
  std::set<int> cores;
  for (int place = 0; place < places; ++place) {
    std::vector<int> ids(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, ids.data());
    cores.insert(ids.begin(), ids.end());
  }
  return cores.empty() ? omp_get_num_procs() : cores.size();
}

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

}  // namespace

void require_memory(std::uint64_t bytes, const std::string& work) {
  const std::uint64_t obtainable = obtainable_memory();
  if (bytes <= obtainable) return;
  throw Error(Fault::system, work + " needs " + readable_size(bytes) +
                                 " of memory, but the system can provide only " +
                                 readable_size(obtainable));
}

std::uint64_t free_disk(const fs::path& path) {
  std::error_code error;
  fs::path nearest = fs::absolute(path.empty() ? "." : path, error);
  while (!fs::exists(nearest, error) && nearest.has_relative_path())
    nearest = nearest.parent_path();
  const fs::space_info space = fs::space(nearest, error);
  if (error) {
    throw Error(Fault::system,
                "cannot tell the free space in " + path.string() + ": " + error.message());
  }
  return space.available;
}

int usable_cores(const fs::path& root) {
  return std::max(1, static_cast<int>(std::min(cores_for_openmp(), cores_in_quota(root))));
}

std::string readable_size(std::uint64_t bytes) {
  if (bytes < 1000) return std::to_string(bytes) + (bytes == 1 ? " byte" : " bytes");
  constexpr std::array units = {" kB", " MB", " GB", " TB", " PB", " EB"};
  std::size_t unit = 0;
  double amount = static_cast<double>(bytes) / 1000;
  for (; std::lround(amount) >= 1000; amount /= 1000) ++unit;
  const long tenths = std::lround(10 * amount);
  if (tenths >= 1000) return std::to_string(std::lround(amount)) + units.at(unit);
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + units.at(unit);
}

std::uint64_t parse_size(const std::string& setting, const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const double bytes = number * bytes_in_unit(lower_case(trimmed(end))).value_or(0);
  if (bytes >= 1 && bytes < 1e18) return static_cast<std::uint64_t>(bytes);
  refuse(setting + " takes a size such as 4G, 500M or 2.5GiB, not " + quote(text));
}

}  // namespace merels
