#include "solver/schedule/jobs.hpp"

#include <algorithm>
#include <span>

#include "game/error.hpp"

namespace merels {
namespace {

// Jobs are sorted by measure, the attacker's stones, the defender's stones and the stones in hand.
// Each game of so many stones reads the ones to its left and above it:
//
//                defender  3   4   5   6
//     attacker 3         [ .   .   .   . ]    Small neighbours in a row share a part, and large
//              4         [ .   . ][.] [|||]   games are split. A part never joins the end of one
//              row 5         [ . ][.] [||][||||]  to the start of the next, or the rows could not
//              overlap.
class Cutter {
 public:
  Cutter(const Costs& costs, double seconds) : costs_(costs), seconds_(seconds) {}

  // `jobs` have the first `depth` keys of the solving order in common.
  void cut(std::span<const Job> jobs, std::size_t depth) {
    if (jobs.size() == 1 || work(jobs) <= seconds_) return add(jobs);
    std::span<const Job> gathered = jobs.first(0);
    while (!jobs.empty()) {
      const std::span<const Job> group = first_group(jobs, depth);
      jobs = jobs.subspan(group.size());
      if (work(gathered) + work(group) > seconds_) {
        add(gathered);
        gathered = group.first(0);
      }
      gathered = {gathered.data(), gathered.size() + group.size()};
      if (work(group) > seconds_) {
        cut(group, depth + 1);
        gathered = jobs.first(0);
      }
    }
    add(gathered);
  }

  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }

 private:
  static std::span<const Job> first_group(std::span<const Job> jobs, std::size_t depth) {
    const SolvingOrder first = solving_order(jobs.front());
    if (depth == first.size()) return jobs.first(1);
    return {jobs.begin(), std::find_if(jobs.begin(), jobs.end(), [&](const Job& job) {
              return solving_order(job)[depth] != first[depth];
            })};
  }

  [[nodiscard]] double work(std::span<const Job> jobs) const {
    double total = 0;
    for (const Job& job : jobs) total += costs_.time(job);
    return total;
  }

  void add(std::span<const Job> jobs) {
    if (!jobs.empty()) parts_.push_back({{jobs.begin(), jobs.end()}});
  }

  const Costs& costs_;
  double seconds_;
  std::vector<Part> parts_;
};

}  // namespace

std::vector<Part> cut_into_parts(const std::vector<Job>& jobs, const Costs& costs, double seconds) {
  Cutter cutter(costs, seconds);
  cutter.cut(jobs, 0);
  std::vector<Part> parts = cutter.parts();

  std::vector<int> part_of;  // by job
  for (int part = 0; part < static_cast<int>(parts.size()); ++part) {
    part_of.insert(part_of.end(), parts[part].jobs.size(), part);
  }
  const std::vector<std::set<int>> needed = prerequisites(jobs);
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    for (const int earlier : needed[job]) {
      if (part_of[earlier] != part_of[job]) parts[part_of[job]].after.insert(part_of[earlier]);
    }
  }
  return parts;
}

void keep_only(Plan& plan, JobRange range, const Inventory& inventory) {
  if (range.first < 1 || range.first > plan.jobs_in_all) {
    refuse("the steps of this solve run from 1 to " + std::to_string(plan.jobs_in_all));
  }
  std::erase_if(plan.jobs, [&](const Job& job) {
    return job.number < range.first || job.number > range.last;
  });
  std::set<TableId> at_hand;
  for (const Job& job : plan.jobs) {
    for (const TableId& id : job.reads()) {
      if (!at_hand.insert(id).second) continue;
      if (id.has_blocks() ? inventory.has_table(id) : inventory.has_draft(id)) continue;
      throw Error(Fault::missing_table, "step " + std::to_string(job.number) + " needs " +
                                            file_name(id) + ", which an earlier step must make");
    }
    at_hand.insert(job.planes.begin(), job.planes.end());
  }
}

}  // namespace merels
