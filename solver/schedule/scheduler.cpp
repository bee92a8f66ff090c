#include "solver/schedule/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "solver/schedule/plane_cache.hpp"
#include "solver/schedule/run_step.hpp"
#include "solver/tables/decode.hpp"
#include "system/machine/threads.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

// If the next step cannot start, this many of the ready ones are tried in its place. Later ones
// would fill the cache with planes that are read only much later. The number is an estimate.
constexpr int steps_tried = 8;

class Scheduler {
 public:
  Scheduler(const std::vector<Step>& steps, int threads, MemoryShares memory,
            SolverContext& context, FolderWriter& writer,
            const std::function<void(const Step&)>& on_done, StopFlag stop)
      : steps_(steps),
        threads_(threads),
        memory_(memory),
        context_(context),
        writer_(writer),
        on_done_(on_done),
        stop_(stop),
        cache_(steps),
        nodes_(steps.size()) {
    link_steps();
  }

  Timings run() {
#pragma omp parallel num_threads(task_team_size(threads_))
#pragma omp single
    start_steps();

    if (failure_) std::rethrow_exception(failure_);
    // The parallel region would also end, without an error, if a step never became ready or never
    // fitted in memory.
    MERELS_REQUIRE(finished_ == steps_.size());
    return timings_;
  }

 private:
  struct Node {
    int waiting_for = 0;
    std::vector<int> followers;
    bool runs_alone = false;   // and then keeps its inputs out of the cache
    Planes to_save;            // evicted to make room for it, and without a file so far
    std::uint64_t memory = 0;  // reserved for it, besides the cache
  };

  void link_steps() {
    const std::vector<std::set<int>> needed = prerequisites(steps_);
    for (int step = 0; step < static_cast<int>(steps_.size()); ++step) {
      for (const int earlier : needed[step]) nodes_[earlier].followers.push_back(step);
      nodes_[step].waiting_for = static_cast<int>(needed[step].size());
      if (nodes_[step].waiting_for == 0) ready_.insert(step);
    }
  }

  void start_steps() {
    while (const std::optional<int> admitted = admit()) {
      const int step = *admitted;
#pragma omp task firstprivate(step)
      {
        attempt(step);
        start_steps();
      }
    }
  }

  // Reserves memory for a step and returns it, if a thread and the memory are free.
  std::optional<int> admit() {
    const std::scoped_lock lock(mutex_);
    if (failure_ || ready_.empty() || running_ == threads_) return std::nullopt;
    const int next = next_step();
    if (try_to_start(next, memory_.headroom)) return next;
    if (running_ == 0) {
      return try_to_start(next, 0) || try_to_start_alone(next) ? std::optional(next) : std::nullopt;
    }
    // A step that goes ahead of its turn must not evict the planes of those before it.
    for (int tried = 0; const int step : ready_) {
      if (tried++ == steps_tried) break;
      const std::uint64_t needed = working_memory_ + cache_.memory() + cache_.missing(step) +
                                   memory_.headroom + working_memory_of(step);
      if (needed <= memory_.planes && try_to_start(step, memory_.headroom)) return step;
    }
    return std::nullopt;
  }

  // Starts a step with its inputs in the cache, if that leaves `free` bytes. It does not start only
  // to wait for another's decoding, since its thread can help with that instead.
  bool try_to_start(int step, std::uint64_t free) {
    const std::uint64_t memory = working_memory_of(step);
    const std::uint64_t taken = working_memory_ + memory + free;
    if (cache_.awaits_decoding(step) || taken > memory_.planes ||
        !cache_.make_room(step, memory_.planes - taken)) {
      return false;
    }
    cache_.pin(step);
    note_start(step, memory);
    return true;
  }

  // Where there is no room to cache all its inputs, a step decodes the missing ones for itself.
  bool try_to_start_alone(int step) {
    const std::uint64_t least = step_memory(context_.rules(), steps_[step]).least;
    if (least > memory_.planes) return false;
    nodes_[step].runs_alone = true;
    nodes_[step].to_save = cache_.shrink(memory_.planes - least);
    note_start(step, memory_.planes);
    return true;
  }

  void note_start(int step, std::uint64_t memory) {
    ready_.erase(step);
    working_memory_ += nodes_[step].memory = memory;
    ++running_;
  }

  [[nodiscard]] std::uint64_t working_memory_of(int step) const {
    return step_memory(context_.rules(), steps_[step]).working;
  }

  // Takes the first ready step or, among those that differ from it only in the last key of their
  // order, the one with the least to decode. So a step of the placing phase tends to run right
  // after the one that made its input, while that plane is still in the cache.
  [[nodiscard]] int next_step() const {
    int best = *ready_.begin();
    const SolvingOrder& first = steps_[best].order;
    for (const int step : ready_) {
      if (!std::equal(first.begin(), first.end() - 1, steps_[step].order.begin())) break;
      if (cache_.missing(step) < cache_.missing(best)) best = step;
    }
    return best;
  }

  // Runs a step and keeps its failure for run() to rethrow, since no exception may leave a task.
  void attempt(int step) {
    try {
      TaskLoop tasks(stop_);
      for (const auto& [id, plane] : std::exchange(nodes_[step].to_save, {})) {
        save_work_file(id, *plane, context_, tasks, writer_);
      }
      const Planes results = run_with_inputs(step, tasks);
      report(step);
      for (const TableId& spent : finish(step, results, tasks.timings())) {
        if (!spent.stores_values()) writer_.remove_work_file(spent);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  }

  Planes run_with_inputs(int step, TaskLoop& tasks) {
    std::map<TableId, std::weak_ptr<const Plane>> own;
    const Inputs inputs = [&](const TableId& id) {
      SharedPlane plane = own[id].lock();
      if (!plane) plane = cached(id);
      if (plane) return plane;
      own[id] = plane = decode(id, tasks);
      const std::scoped_lock lock(mutex_);
      if (!nodes_[step].runs_alone) cache_.put(id, plane);
      return plane;
    };
    return run_step(steps_[step], inputs, context_, tasks, writer_);
  }

  // A slow listener must not keep other threads from starting steps.
  void report(int step) {
    const std::scoped_lock lock(reporting_);
    on_done_(steps_[step]);
  }

  SharedPlane cached(const TableId& id) {
    const std::scoped_lock lock(mutex_);
    return cache_.find(id);
  }

  SharedPlane decode(const TableId& id, TaskLoop& tasks) {
    const Table outcomes = writer_.open(outcomes_of(id));
    const auto dtw = id.metric == Metric::dtw ? std::optional(writer_.open(id)) : std::nullopt;
    return std::make_shared<Plane>(decode_plane(context_, tasks, outcomes, dtw ? &*dtw : nullptr));
  }

  // Returns the planes that no step will read again.
  std::vector<TableId> finish(int step, const Planes& results, const Timings& timings) {
    const std::scoped_lock lock(mutex_);
    --running_;
    ++finished_;
    working_memory_ -= nodes_[step].memory;
    if (!nodes_[step].runs_alone) cache_.unpin(step);
    const bool saved = steps_[step].work_file != WorkFile::if_evicted;
    for (const auto& [id, plane] : results) cache_.put(id, plane, id.stores_values() || saved);

    for (const int follower : nodes_[step].followers) {
      if (--nodes_[follower].waiting_for == 0) ready_.insert(follower);
    }
    for (std::size_t stage = 0; stage < timings.work.size(); ++stage) {
      timings_.work[stage] += timings.work[stage];
    }
    return cache_.finish(step);
  }

  const std::vector<Step>& steps_;
  int threads_;
  MemoryShares memory_;
  SolverContext& context_;
  FolderWriter& writer_;
  const std::function<void(const Step&)>& on_done_;
  StopFlag stop_;
  std::mutex reporting_;

  std::mutex mutex_;  // for all that follows
  PlaneCache cache_;
  std::vector<Node> nodes_;
  std::set<int> ready_;
  int running_ = 0;
  std::size_t finished_ = 0;
  std::uint64_t working_memory_ = 0;
  Timings timings_;
  std::exception_ptr failure_;
};

}  // namespace

Timings run_steps(const std::vector<Step>& steps, int threads, MemoryShares memory,
                  SolverContext& context, FolderWriter& writer,
                  const std::function<void(const Step&)>& on_done, StopFlag stop) {
  return Scheduler(steps, threads, memory, context, writer, on_done, stop).run();
}

}  // namespace merels
