#include "solver/schedule/plane_cache.hpp"

#include <algorithm>

namespace merels {

Shelf::Shelf(const std::vector<Job>& jobs, const Costs& costs) : jobs_(jobs), costs_(costs) {
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    for (const TableId& id : jobs[job].inputs) entries_[id].readers.insert(static_cast<int>(job));
  }
}

bool Shelf::make_room(int job, std::uint64_t limit) {
  std::uint64_t wanted = memory_;
  for (const TableId& id : jobs_[job].inputs) {
    if (!with_place_.contains(id)) wanted += costs_.memory(id);
  }
  if (wanted <= limit) return true;

  std::vector<std::pair<int, TableId>> spare;  // by their next reader
  for (const TableId& id : with_place_) {
    const Entry& entry = entries_.at(id);
    if (entry.loans == 0 && !entry.readers.contains(job)) {
      spare.emplace_back(*entry.readers.begin(), id);
    }
  }
  std::sort(spare.rbegin(), spare.rend());
  std::size_t cleared = 0;
  while (wanted > limit && cleared < spare.size()) wanted -= costs_.memory(spare[cleared++].second);
  if (wanted > limit) return false;
  for (std::size_t i = 0; i < cleared; ++i) clear_place(spare[i].second);
  return true;
}

std::map<TableId, std::shared_ptr<Shelf::Place>> Shelf::lend(int job) {
  std::map<TableId, std::shared_ptr<Place>> places;
  for (const TableId& id : jobs_[job].inputs) {
    open_place(id);
    Entry& entry = entries_.at(id);
    ++entry.loans;
    places[id] = entry.place;
  }
  return places;
}

std::vector<TableId> Shelf::give_back(int job) {
  std::vector<TableId> spent;
  for (const TableId& id : jobs_[job].inputs) {
    Entry& entry = entries_.at(id);
    --entry.loans;
    entry.readers.erase(job);
    if (entry.readers.empty()) {
      clear_place(id);
      spent.push_back(id);
    }
  }
  return spent;
}

void Shelf::put(const TableId& id, const SharedPlane& plane) {
  if (!entries_.contains(id)) return;
  open_place(id);
  entries_.at(id).place->plane = plane;
}

void Shelf::open_place(const TableId& id) {
  if (!with_place_.insert(id).second) return;
  entries_.at(id).place = std::make_shared<Place>();
  memory_ += costs_.memory(id);
}

void Shelf::clear_place(const TableId& id) {
  with_place_.erase(id);
  entries_.at(id).place = nullptr;
  memory_ -= costs_.memory(id);
}

}  // namespace merels
