#include "solver/schedule/plane_cache.hpp"

#include <algorithm>

namespace merels {

PlaneCache::PlaneCache(const std::vector<Step>& steps, const Costs& costs)
    : steps_(steps), costs_(costs) {
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (const TableId& id : steps[step].inputs)
      entries_[id].readers.insert(static_cast<int>(step));
  }
}

bool PlaneCache::make_room(int step, std::uint64_t limit) {
  std::uint64_t wanted = memory_;
  for (const TableId& id : steps_[step].inputs) {
    if (!with_place_.contains(id)) wanted += costs_.memory(id);
  }
  if (wanted <= limit) return true;

  std::vector<std::pair<int, TableId>> spare;  // by their next reader
  for (const TableId& id : with_place_) {
    const Entry& entry = entries_.at(id);
    if (entry.pins == 0 && !entry.readers.contains(step)) {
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

std::map<TableId, std::shared_ptr<PlaneCache::Place>> PlaneCache::pin(int step) {
  std::map<TableId, std::shared_ptr<Place>> places;
  for (const TableId& id : steps_[step].inputs) {
    open_place(id);
    Entry& entry = entries_.at(id);
    ++entry.pins;
    places[id] = entry.place;
  }
  return places;
}

std::vector<TableId> PlaneCache::unpin(int step) {
  std::vector<TableId> spent;
  for (const TableId& id : steps_[step].inputs) {
    Entry& entry = entries_.at(id);
    --entry.pins;
    entry.readers.erase(step);
    if (entry.readers.empty()) {
      clear_place(id);
      spent.push_back(id);
    }
  }
  return spent;
}

void PlaneCache::put(const TableId& id, const SharedPlane& plane) {
  if (!entries_.contains(id)) return;
  open_place(id);
  entries_.at(id).place->plane = plane;
}

void PlaneCache::open_place(const TableId& id) {
  if (!with_place_.insert(id).second) return;
  entries_.at(id).place = std::make_shared<Place>();
  memory_ += costs_.memory(id);
}

void PlaneCache::clear_place(const TableId& id) {
  with_place_.erase(id);
  entries_.at(id).place = nullptr;
  memory_ -= costs_.memory(id);
}

}  // namespace merels
