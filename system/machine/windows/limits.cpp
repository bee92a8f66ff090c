#include "system/machine/limits.hpp"

#include <windows.h>

#include <algorithm>
#include <optional>

namespace merels {
namespace {

std::optional<MEMORYSTATUSEX> memory_status() {
  MEMORYSTATUSEX memory = {};
  memory.dwLength = sizeof memory;
  if (::GlobalMemoryStatusEx(&memory) == 0) return std::nullopt;
  return memory;
}

}  // namespace

// Windows has neither ulimit nor control groups.
std::uint64_t free_address_space(const std::filesystem::path& /*root*/) { return unlimited; }
std::uint64_t cores_in_quota(const std::filesystem::path& /*root*/) { return unlimited; }

// The second figure is what the system will still commit, which can be the smaller one.
std::uint64_t free_memory(const std::filesystem::path& /*root*/) {
  const std::optional<MEMORYSTATUSEX> memory = memory_status();
  return memory ? std::min(memory->ullAvailPhys, memory->ullAvailPageFile) : unlimited;
}

// Windows pages other programs out, and enlarges its page file for that. If it cannot, an
// allocation fails, which is reported.
std::uint64_t obtainable_memory(const std::filesystem::path& /*root*/) {
  const std::optional<MEMORYSTATUSEX> memory = memory_status();
  return memory ? memory->ullTotalPhys : unlimited;
}

}  // namespace merels
