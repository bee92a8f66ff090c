#include "system/machine/limits.hpp"

#include <sys/resource.h>
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

namespace merels {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kibibyte = 1024;

std::uint64_t less(std::uint64_t amount, std::uint64_t taken) {
  return amount - std::min(amount, taken);
}

// The words of a text file, or none if it does not exist.
std::vector<std::string> words_of(const fs::path& path) {
  std::ifstream file(path);
  std::vector<std::string> words;
  for (std::string word; file >> word;) words.push_back(word);
  return words;
}

// Returns nothing for "max" and "-1", which is how control groups say that there is no limit.
std::optional<std::uint64_t> number_at(const std::vector<std::string>& words, std::size_t index) {
  if (index >= words.size()) return std::nullopt;
  const std::string& word = words[index];
  std::uint64_t number = 0;
  const std::errc error = std::from_chars(word.data(), word.data() + word.size(), number).ec;
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

std::optional<std::uint64_t> number_in(const fs::path& path, std::size_t index = 0) {
  return number_at(words_of(path), index);
}

std::optional<std::uint64_t> number_after(const fs::path& path, const std::string& key) {
  const std::vector<std::string> words = words_of(path);
  return number_at(words, std::find(words.begin(), words.end(), key) - words.begin() + 1);
}

// The folders of this process's control group and of all groups above it, since each can set a
// limit. /proc/self/cgroup has lines such as "4:cpu,cpuacct:/docker/1f" for version 1, and
// "0::/user.slice" for version 2, whose controller is "". A container often sees its own group at
// the top, and the folders below that do not exist.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string number, controllers, group; std::getline(file, number, ':') &&
                                               std::getline(file, controllers, ':') &&
                                               std::getline(file, group);) {
    if (("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
    folders.push_back(root / "sys/fs/cgroup" / controller);
    for (const fs::path& name : fs::path(group).relative_path()) {
      if (name == "..") break;  // the group is outside what this container can see
      folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

struct MemoryFiles {
  const char* controller;
  const char* limit;
  const char* usage;
  const char* prefix;  // of the figures in memory.stat that include the groups below
};

constexpr std::array<MemoryFiles, 3> memory_files = {{
    {"", "memory.max", "memory.current", ""},
    {"", "memory.high", "memory.current", ""},  // above this the group is heavily throttled
    {"memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"},
}};

std::uint64_t free_in_group(const fs::path& group, const MemoryFiles& files) {
  const std::optional<std::uint64_t> limit = number_in(group / files.limit);
  if (!limit) return unlimited;
  // Usage includes cached files, such as tables just written, which the kernel drops when it must.
  std::uint64_t used = number_in(group / files.usage).value_or(0);
  for (const std::string cache : {"active_file", "inactive_file"}) {
    used = less(used, number_after(group / "memory.stat", files.prefix + cache).value_or(0));
  }
  return less(*limit, used);
}

// `usage` is the line of /proc/self/status that the kernel compares with the limit.
std::uint64_t free_under_rlimit(const fs::path& root, int resource, const std::string& usage) {
  rlimit limit = {};
  if (::getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return less(limit.rlim_cur,
              kibibyte * number_after(root / "proc/self/status", usage).value_or(0));
}

struct MachineMemory {
  std::uint64_t free = unlimited;
  std::uint64_t obtainable = unlimited;
};

// Linux can move other programs out only while it has swap space, whereas macOS makes more.
MachineMemory machine_memory(const fs::path& root) {
  const fs::path figures = root / "proc/meminfo";
  if (const auto free = number_after(figures, "MemAvailable:")) {
    const std::uint64_t in_use = less(number_after(figures, "MemTotal:").value_or(0), *free);
    const std::uint64_t swap = number_after(figures, "SwapFree:").value_or(0);
    return {kibibyte * *free, kibibyte * (*free + std::min(in_use, swap))};
  }
#ifdef __APPLE__
  std::uint64_t total = 0;
  std::size_t total_size = sizeof total;
  int percent_free = 0;
  std::size_t percent_size = sizeof percent_free;
  if (::sysctlbyname("hw.memsize", &total, &total_size, nullptr, 0) == 0) {
    const bool known =
        ::sysctlbyname("kern.memorystatus_level", &percent_free, &percent_size, nullptr, 0) == 0;
    return {total / 100 * (known ? percent_free : 50), total};
  }
#endif
  return {};
}

std::uint64_t free_in_groups(const fs::path& root) {
  std::uint64_t free = unlimited;
  for (const MemoryFiles& files : memory_files) {
    for (const fs::path& group : control_groups(root, files.controller)) {
      free = std::min(free, free_in_group(group, files));
    }
  }
  return free;
}

// A group may run for `quota` microseconds in each `period`.
std::uint64_t cores_for(std::optional<std::uint64_t> quota, std::optional<std::uint64_t> period) {
  return quota && period && *period > 0 ? (*quota + *period - 1) / *period : unlimited;
}

}  // namespace

std::uint64_t free_address_space(const fs::path& root) {
  return std::min(free_under_rlimit(root, RLIMIT_AS, "VmSize:"),
                  free_under_rlimit(root, RLIMIT_DATA, "VmData:"));
}

std::uint64_t free_memory(const fs::path& root) {
  return std::min({machine_memory(root).free, free_in_groups(root), free_address_space(root) / 2});
}

std::uint64_t obtainable_memory(const fs::path& root) {
  return std::min(
      {machine_memory(root).obtainable, free_in_groups(root), free_address_space(root)});
}

std::uint64_t cores_in_quota(const fs::path& root) {
  std::uint64_t cores = unlimited;
  for (const fs::path& group : control_groups(root, "")) {
    const fs::path file = group / "cpu.max";
    cores = std::min(cores, cores_for(number_in(file, 0), number_in(file, 1)));
  }
  for (const fs::path& group : control_groups(root, "cpu")) {
    cores = std::min(cores, cores_for(number_in(group / "cpu.cfs_quota_us"),
                                      number_in(group / "cpu.cfs_period_us")));
  }
  return cores;
}

}  // namespace merels
