// The memory, disk space and cores that this machine, its control groups and ulimit allow the
// process.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>

namespace merels {

// The amount of a resource that nothing is known to limit.
inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

// In the functions below, `root` is the folder that holds proc/ and sys/. Only tests change it.

// How many more bytes this process can map under `ulimit -v` and `ulimit -d`. These limits also
// count memory that is never touched, such as most of a thread's stack.
std::uint64_t free_address_space(const std::filesystem::path& root = "/");

// How many more bytes this process can use without swapping or meeting a limit of its own or of
// its control groups. It counts on only half of the free address space, since threads and the heap
// reserve much that they never use.
std::uint64_t free_memory(const std::filesystem::path& root = "/");

// The most that this process can get if the system moves other programs out of memory for it. It is
// at least free_memory().
std::uint64_t obtainable_memory(const std::filesystem::path& root = "/");

// Throws Error unless obtainable_memory() is at least `bytes`. `work` names the need in the
// message, as in "this solve".
void require_memory(std::uint64_t bytes, const std::string& work);

// How many bytes can still be written under `path`, which need not exist yet. Throws Error.
std::uint64_t free_disk(const std::filesystem::path& path);

// How many cores the control groups allow, where part of a core counts as a core.
std::uint64_t cores_in_quota(const std::filesystem::path& root = "/");

// How many threads can run at once, given the affinity that the process began with, OpenMP's
// places and the CPU quota. At least 1.
int usable_cores(const std::filesystem::path& root = "/");

// "512 bytes", "2.1 GB", "340 MB", in powers of 1000.
std::string readable_size(std::uint64_t bytes);

// The bytes in a size such as "4G" or "2.5GiB". Throws an Error that names the `setting`.
std::uint64_t parse_size(const std::string& setting, const std::string& text);

}  // namespace merels
