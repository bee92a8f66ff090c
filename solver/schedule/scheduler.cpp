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

using Holders = std::map<TableId, std::shared_ptr<PlaneCache::Holder>>;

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
    Holders inputs;             // none if the step runs alone
    Planes to_save;             // evicted to make room for it, and without a file so far
    std::uint64_t memory = 0;   // reserved for it, besides the cache
    double earliest_start = 0;  // with any number of threads, in seconds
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

  // Reserves memory for the next step and returns it, if a thread and the memory are free.
  std::optional<int> admit() {
    const std::scoped_lock lock(mutex_);
    if (failure_ || ready_.empty() || running_ == threads_) return std::nullopt;
    const int step = next_step();
    Node& node = nodes_[step];
    const StepMemory need = step_memory(context_.rules(), steps_[step]);
    node.memory = need.working;
    const std::uint64_t working = working_memory_ + node.memory;
    const auto fits_with = [&](std::uint64_t free) {
      return working + free <= memory_.planes &&
             cache_.make_room(step, memory_.planes - free - working);
    };
    if (fits_with(memory_.headroom) || (running_ == 0 && fits_with(0))) {
      node.inputs = cache_.pin(step);
    } else if (running_ == 0 && need.least <= memory_.planes) {
      // There is no room to cache all its inputs, so it runs alone, and decodes those that are
      // missing for itself.
      node.to_save = cache_.shrink(memory_.planes - need.least);
      node.memory = memory_.planes;
    } else {
      return std::nullopt;
    }
    ready_.erase(step);
    working_memory_ += node.memory;
    ++running_;
    return step;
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
      if (nodes_[step].inputs.empty()) {
        SharedPlane plane = own[id].lock();
        if (!plane) plane = cached(id);
        if (!plane) own[id] = plane = decode(id, tasks);
        return plane;
      }
      PlaneCache::Holder& holder = *nodes_[step].inputs.at(id);
      const std::scoped_lock lock(holder.mutex);
      if (!holder.plane) holder.plane = decode(id, tasks);
      return holder.plane;
    };
    return run_step(steps_[step], inputs, context_, tasks, writer_);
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
    if (!std::exchange(nodes_[step].inputs, {}).empty()) cache_.unpin(step);
    const bool saved = steps_[step].work_file != WorkFile::if_evicted;
    for (const auto& [id, plane] : results) cache_.put(id, plane, id.stores_values() || saved);

    const double end = nodes_[step].earliest_start + timings.span;
    for (const int follower : nodes_[step].followers) {
      Node& node = nodes_[follower];
      node.earliest_start = std::max(node.earliest_start, end);
      if (--node.waiting_for == 0) ready_.insert(follower);
    }
    timings_.span = std::max(timings_.span, end);
    for (std::size_t stage = 0; stage < timings.work.size(); ++stage) {
      timings_.work[stage] += timings.work[stage];
    }
    on_done_(steps_[step]);
    return cache_.finish(step);
  }

  const std::vector<Step>& steps_;
  int threads_;
  MemoryShares memory_;
  SolverContext& context_;
  FolderWriter& writer_;
  const std::function<void(const Step&)>& on_done_;
  StopFlag stop_;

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
