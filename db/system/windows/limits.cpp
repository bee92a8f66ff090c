#include "db/system/limits.hpp"

#include <windows.h>

#include <algorithm>

namespace merels {

// Windows has neither ulimit nor control groups.
std::uint64_t free_address_space(const std::filesystem::path& /*root*/) { return unlimited; }
std::uint64_t cores_in_quota(const std::filesystem::path& /*root*/) { return unlimited; }
int threads_in_process() { return 0; }

// The second figure is what the system will still commit, which can be the smaller one.
std::uint64_t free_memory(const std::filesystem::path& /*root*/) {
  MEMORYSTATUSEX memory = {};
  memory.dwLength = sizeof memory;
  if (::GlobalMemoryStatusEx(&memory) == 0) return unlimited;
  return std::min(memory.ullAvailPhys, memory.ullAvailPageFile);
}

}  // namespace merels
