// The limits on memory, cores and disk space, read from imitations of /proc and /sys.
#include "system/machine/limits.hpp"

#include <sys/resource.h>

#include <limits>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

// A machine with 8,192,000 bytes to spare.
struct FakeMachine {
  FakeMachine() {
    write("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable: 8000 kB\n");
  }

  void write(const std::string& name, const std::string& text) const {
    write_file(root / name, text);
  }

  void set(const std::string& name, const std::string& text) const {
    write("sys/fs/cgroup/" + name, text);
  }

  TempFolder root;
};

TEST_CASE("free memory is what the machine has, if nothing limits it") {
  const FakeMachine machine;
  CHECK(free_memory(machine.root.path()) == 8192000);

  machine.write("proc/self/cgroup", "4:memory:/\n0::/\n");
  machine.set("memory.max", "max\n");
  machine.set("memory/memory.limit_in_bytes", "9223372036854771712\n");
  CHECK(free_memory(machine.root.path()) == 8192000);

  CHECK(free_memory() > 0);
  CHECK(free_memory() < std::numeric_limits<std::uint64_t>::max());
}

TEST_CASE("more than is free can be obtained, as far as other programs fit into swap space") {
  const FakeMachine machine;
  CHECK(obtainable_memory(machine.root.path()) == 8192000);

  const std::string busy = "MemTotal: 9000 kB\nMemAvailable: 1000 kB\n";
  machine.write("proc/meminfo", busy + "SwapFree: 2000 kB\n");
  CHECK(free_memory(machine.root.path()) == 1024000);
  CHECK(obtainable_memory(machine.root.path()) == 3072000);
  machine.write("proc/meminfo", busy + "SwapFree: 50000 kB\n");
  CHECK(obtainable_memory(machine.root.path()) == 9216000);

  machine.write("proc/self/cgroup", "0::/\n");
  machine.set("memory.max", "5000\n");
  CHECK(obtainable_memory(machine.root.path()) == 5000);
}

TEST_CASE("the tightest control group of version 2 limits memory") {
  const FakeMachine machine;
  machine.write("proc/self/cgroup", "0::/jobs/ours\n");
  machine.set("jobs/ours/memory.max", "5000\n");
  machine.set("jobs/ours/memory.current", "1000\n");
  machine.set("jobs/theirs/memory.max", "1\n");
  CHECK(free_memory(machine.root.path()) == 4000);

  machine.set("jobs/memory.max", "6000\n");
  machine.set("jobs/memory.current", "5000\n");
  CHECK(free_memory(machine.root.path()) == 1000);

  // Shared memory counts as "file" too, but cannot be dropped.
  machine.set("jobs/memory.stat", "file 900\nshmem 400\ninactive_file 300\nactive_file 200\n");
  CHECK(free_memory(machine.root.path()) == 1500);

  machine.set("jobs/ours/memory.high", "900\n");
  CHECK(free_memory(machine.root.path()) == 0);
}

TEST_CASE("a container of version 1 sees its own group at the top") {
  const FakeMachine machine;
  machine.write("proc/self/cgroup", "5:pids:/docker/1f\n4:memory:/docker/1f\n");
  machine.set("memory/memory.limit_in_bytes", "5000\n");
  machine.set("memory/memory.usage_in_bytes", "3000\n");
  machine.set("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 700\n");
  CHECK(free_memory(machine.root.path()) == 2700);
}

#ifdef __linux__
TEST_CASE("a limit on the address space limits memory") {
  rlimit before = {};
  REQUIRE(::getrlimit(RLIMIT_AS, &before) == 0);
  rlimit limit = before;
  limit.rlim_cur = std::min(before.rlim_cur, rlim_t{1} << 50) / 1024 * 1024;
  const FakeMachine machine;
  machine.write("proc/self/status",
                "VmSize:\t" + std::to_string(limit.rlim_cur / 1024 - 3) + " kB");

  REQUIRE(::setrlimit(RLIMIT_AS, &limit) == 0);
  CHECK(obtainable_memory(machine.root.path()) == 3072);
  CHECK(free_memory(machine.root.path()) == 1536);
  REQUIRE(::setrlimit(RLIMIT_AS, &before) == 0);
}
#endif

TEST_CASE("a CPU quota limits the cores") {
  const FakeMachine machine;
  const int cores = usable_cores(machine.root.path());
  machine.write("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/job\n0::/job\n");
  machine.set("job/cpu.max", "max 100000\n");
  machine.set("cpu/job/cpu.cfs_quota_us", "-1\n");
  machine.set("cpu/job/cpu.cfs_period_us", "100000\n");
  CHECK(usable_cores(machine.root.path()) == cores);

  SECTION("version 1") {
    machine.set("cpu/job/cpu.cfs_quota_us", "100000\n");
    CHECK(usable_cores(machine.root.path()) == 1);
  }
  SECTION("version 2, rounded up") {
    machine.set("job/cpu.max", "150000 100000\n");
    CHECK(usable_cores(machine.root.path()) == std::min(cores, 2));
    machine.set("cpu.max", "20000 100000\n");
    CHECK(usable_cores(machine.root.path()) == 1);
  }
}

TEST_CASE("free disk is known before the folder exists") {
  const TempFolder folder;
  const std::uint64_t capacity = std::filesystem::space(folder.path()).capacity;
  CHECK(free_disk(folder / "not/yet") > 0);
  CHECK(free_disk(folder / "not/yet") <= capacity);
  CHECK(free_disk("not/yet/") > 0);
}

TEST_CASE("sizes are written in decimal units") {
  CHECK(readable_size(0) == "0 bytes");
  CHECK(readable_size(1) == "1 byte");
  CHECK(readable_size(999) == "999 bytes");
  CHECK(readable_size(1000) == "1.0 kB");
  CHECK(readable_size(99'960) == "100 kB");
  CHECK(readable_size(999'600) == "1.0 MB");
  CHECK(readable_size(340'200'000) == "340 MB");
  CHECK(readable_size(2'149'000'000) == "2.1 GB");
  CHECK(readable_size(std::numeric_limits<std::uint64_t>::max()) == "18.4 EB");
}

}  // namespace
}  // namespace merels
