#include "system/machine/threads.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <sstream>
#include <thread>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "system/error.hpp"
#include "system/machine/limits.hpp"
#include "system/require.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// A thread with a smaller stack might overflow it. The size is an estimate.
constexpr std::uint64_t least_stack = 256 << 10;

std::string_view variable_text(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// OpenMP's form is a number and then B, K, M or G, where no letter means K.
std::optional<std::uint64_t> stack_size_in(const char* variable) {
  std::istringstream text(lower_case(variable_text(variable)));
  std::uint64_t number = 0;
  char unit = 'k';
  if (!(text >> number)) return std::nullopt;
  text >> unit;
  const std::size_t power = std::string_view("bkmg").find(unit);
  if (power == std::string_view::npos) return std::nullopt;
  constexpr std::uint64_t beyond_any_machine = std::uint64_t{1} << 60;
  return std::min(number, beyond_any_machine >> (10 * power)) << (10 * power);
}

// On Linux this follows `ulimit -s`. Windows answers 0, and gives the size that the linker set.
std::uint64_t default_stack_size() {
  pthread_attr_t attributes;
  std::size_t size = 0;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_getstacksize(&attributes, &size);
  ::pthread_attr_destroy(&attributes);
  return size != 0 ? size : std::size_t{8} << 20;
}

std::uint64_t openmp_stack_size() {
  return stack_size_in("OMP_STACKSIZE")
      .value_or(stack_size_in("GOMP_STACKSIZE").value_or(default_stack_size()));
}

// A thread that has been joined counts against the limits until the kernel has removed it.
void wait_for_thread_count(int count) {
  for (int tries = 0; tries < 1000 && threads_in_process() > count; ++tries) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

// How many of `wanted` more threads can exist at once. The only way to know is to try, since
// `ulimit -u` and a control group's pids.max count the threads of other processes too.
int startable_threads(int wanted, std::uint64_t stack_size) {
  const int before = threads_in_process();
  std::vector<pthread_t> started;
  started.reserve(wanted);
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, stack_size);
  const auto wait_for_unlock = [](void* mutex) -> void* {
    const std::scoped_lock lock(*static_cast<std::mutex*>(mutex));
    return nullptr;
  };
  std::mutex mutex;
  {
    const std::scoped_lock lock(mutex);
    pthread_t thread = {};
    while (std::ssize(started) < wanted &&
           ::pthread_create(&thread, &attributes, wait_for_unlock, &mutex) == 0) {
      started.push_back(thread);
    }
  }
  ::pthread_attr_destroy(&attributes);
  for (const pthread_t thread : started) ::pthread_join(thread, nullptr);
  wait_for_thread_count(before);
  return static_cast<int>(started.size());
}

// glibc's malloc gives each thread an arena, which reserves 64 MiB of address space. Threads beyond
// the number of arenas share them.
void limit_malloc_arenas([[maybe_unused]] std::uint64_t address_space) {
#ifdef __GLIBC__
  const std::uint64_t more = std::min<std::uint64_t>(address_space / (64 << 20), most_threads);
  ::mallopt(M_ARENA_MAX, 1 + static_cast<int>(more));
#endif
}

// How many threads fit beside the calling one. Most of the address space is left to the work: the
// threads get a quarter of what is to spare, and their arenas a sixteenth. Both are estimates.
int fit_extra_threads(int wanted, const Footprint& work) {
  const std::uint64_t stack_size = openmp_stack_size();
  if (const std::uint64_t free = free_address_space(); free != unlimited) {
    const std::uint64_t spare = free - std::min(free, work.shared);
    limit_malloc_arenas(spare / 16);
    const std::uint64_t fitting = spare / 4 / (stack_size + work.per_thread);
    wanted = static_cast<int>(std::min<std::uint64_t>(wanted, fitting));
  }
  if (wanted == 0 || stack_size < least_stack) return 0;
  // At a limit, half is left for the user's other processes.
  const int startable = startable_threads(wanted, stack_size);
  return startable == wanted ? wanted : startable / 2;
}

struct Team {
  int wanted = 1;
  int size = 1;
};

// The runtime keeps a team for each thread that starts parallel regions, and cannot be asked its
// size between regions, so this mirrors it.
Team& own_team() {
  thread_local Team team;
  return team;
}

}  // namespace

int default_threads(const std::filesystem::path& root) {
  // The variable is a list, with a number for each level of nesting.
  const std::string_view list = variable_text("OMP_NUM_THREADS");
  const int asked = parse_integer(trimmed(list.substr(0, list.find(',')))).value_or(0);
  return std::min({asked > 0 ? asked : usable_cores(root), omp_get_thread_limit(), most_threads});
}

int start_threads(int wanted, const Footprint& work) {
  MERELS_REQUIRE(wanted >= 1);
  const int size = 1 + fit_extra_threads(std::min(wanted, omp_get_thread_limit()) - 1, work);
  own_team() = {wanted, size};
  // With OMP_DYNAMIC the runtime would end threads and create others while the work goes on.
  omp_set_dynamic(0);
#pragma omp parallel num_threads(size)
  {
#pragma omp barrier  // or the compiler would drop the empty region
  }
  return size;
}

int team_size(int wanted) {
  if (wanted == 1 || omp_get_level() > 0) return 1;
  static const int by_default = default_threads();
  if (wanted == 0) wanted = by_default;
  const Team team = own_team();
  return wanted == team.wanted || wanted == team.size ? team.size : start_threads(wanted);
}

void require_spare_thread(const std::string& purpose) {
  if (startable_threads(1, default_stack_size()) == 1) return;
  throw Error(Fault::system, "cannot start a thread " + purpose +
                                 "; allow more processes (ulimit -u) or memory (ulimit -v, -d), "
                                 "or make stacks smaller (ulimit -s)");
}

}  // namespace merels
