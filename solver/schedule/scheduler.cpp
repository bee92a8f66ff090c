#include "solver/schedule/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "game/require.hpp"
#include "solver/schedule/plane_cache.hpp"
#include "solver/schedule/run_step.hpp"
#include "solver/tables/decode.hpp"

namespace merels {
namespace {

using Places = std::map<TableId, std::shared_ptr<Shelf::Place>>;

class Scheduler {
 public:
  Scheduler(const std::vector<Job>& jobs, const Costs& costs, Allowance allowance,
            Workshop& workshop, Archive& archive, const std::function<void(const Job&)>& on_done)
      : jobs_(jobs),
        costs_(costs),
        allowance_(allowance),
        workshop_(workshop),
        archive_(archive),
        on_done_(on_done),
        shelf_(jobs, costs),
        nodes_(jobs.size()) {
    link_jobs();
  }

  Effort run() {
#pragma omp parallel num_threads(allowance_.threads)
#pragma omp single
    start_jobs();

    if (failure_) std::rethrow_exception(failure_);
    // The tasks also run out if a job never becomes ready, or never fits in memory.
    MERELS_REQUIRE(finished_ == jobs_.size());
    return effort_;
  }

 private:
  struct Node {
    int waiting_for = 0;
    std::vector<int> followers;
    Places inputs;
    double earliest_start = 0;  // with any number of threads, in seconds
  };

  void link_jobs() {
    const std::vector<std::set<int>> needed = prerequisites(jobs_);
    for (int job = 0; job < static_cast<int>(jobs_.size()); ++job) {
      for (const int earlier : needed[job]) nodes_[earlier].followers.push_back(job);
      nodes_[job].waiting_for = static_cast<int>(needed[job].size());
      if (nodes_[job].waiting_for == 0) ready_.insert(job);
    }
  }

  void start_jobs() {
    while (const std::optional<int> admitted = admit()) {
      const int job = *admitted;
#pragma omp task firstprivate(job)
      {
        attempt(job);
        start_jobs();
      }
    }
  }

  // The first job that is ready, if there is a thread and memory for it.
  std::optional<int> admit() {
    const std::scoped_lock lock(mutex_);
    if (failure_ || ready_.empty() || running_ == allowance_.threads) return std::nullopt;
    const int job = *ready_.begin();
    const std::uint64_t working = working_memory_ + costs_.working_memory(jobs_[job]);
    if (working > allowance_.memory || !shelf_.make_room(job, allowance_.memory - working)) {
      return std::nullopt;
    }
    ready_.erase(job);
    nodes_[job].inputs = shelf_.lend(job);
    working_memory_ = working;
    ++running_;
    return job;
  }

  // An exception must not leave an OpenMP task.
  void attempt(int job) {
    try {
      Crew crew;
      const Planes results =
          run_job(jobs_[job], fetch_inputs(job, crew), workshop_, crew, archive_);
      for (const TableId& spent : finish(job, results, crew.effort())) {
        if (!spent.has_blocks()) archive_.remove_draft(spent);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  }

  Planes fetch_inputs(int job, Crew& crew) {
    Planes planes;
    for (const auto& [id, place] : std::exchange(nodes_[job].inputs, {})) {
      const std::scoped_lock lock(place->mutex);
      if (!place->plane) {
        const Table outcomes = archive_.open({id.subspace, id.mover});
        const auto dtw =
            id.measure == Measure::dtw ? std::optional(archive_.open(id)) : std::nullopt;
        place->plane =
            std::make_shared<Plane>(reload(workshop_, crew, outcomes, dtw ? &*dtw : nullptr));
      }
      planes[id] = place->plane;
    }
    return planes;
  }

  // Returns the planes that no job will read again.
  std::vector<TableId> finish(int job, const Planes& results, const Effort& effort) {
    const std::scoped_lock lock(mutex_);
    --running_;
    ++finished_;
    working_memory_ -= costs_.working_memory(jobs_[job]);
    for (const auto& [id, plane] : results) shelf_.put(id, plane);

    const double end = nodes_[job].earliest_start + effort.span;
    for (const int follower : nodes_[job].followers) {
      Node& node = nodes_[follower];
      node.earliest_start = std::max(node.earliest_start, end);
      if (--node.waiting_for == 0) ready_.insert(follower);
    }
    effort_.span = std::max(effort_.span, end);
    for (std::size_t stage = 0; stage < effort.work.size(); ++stage) {
      effort_.work[stage] += effort.work[stage];
    }
    on_done_(jobs_[job]);
    return shelf_.give_back(job);
  }

  const std::vector<Job>& jobs_;
  const Costs& costs_;
  Allowance allowance_;
  Workshop& workshop_;
  Archive& archive_;
  const std::function<void(const Job&)>& on_done_;

  std::mutex mutex_;  // for all that follows
  Shelf shelf_;
  std::vector<Node> nodes_;
  std::set<int> ready_;
  int running_ = 0;
  std::size_t finished_ = 0;
  std::uint64_t working_memory_ = 0;
  Effort effort_;
  std::exception_ptr failure_;
};

}  // namespace

Effort run_jobs(const std::vector<Job>& jobs, const Costs& costs, Allowance allowance,
                Workshop& workshop, Archive& archive,
                const std::function<void(const Job&)>& on_done) {
  return Scheduler(jobs, costs, allowance, workshop, archive, on_done).run();
}

}  // namespace merels
