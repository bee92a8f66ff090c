#include "solver/schedule/plane_cache.hpp"

#include <algorithm>

#include "game/require.hpp"

namespace merels {

PlaneCache::PlaneCache(const std::vector<Step>& steps, const Costs& costs)
    : steps_(steps), costs_(costs) {
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (const TableId& id : steps[step].inputs)
      entries_[id].readers.insert(static_cast<int>(step));
  }
}

std::uint64_t PlaneCache::missing(int step) const {
  std::uint64_t bytes = 0;
  for (const TableId& id : steps_[step].inputs) {
    if (!reserved_.contains(id)) bytes += costs_.memory(id);
  }
  return bytes;
}

bool PlaneCache::make_room(int step, std::uint64_t limit) {
  std::uint64_t wanted = memory_ + missing(step);
  if (wanted <= limit) return true;

  std::vector<std::pair<int, TableId>> spare;  // by their next reader
  for (const TableId& id : reserved_) {
    const Entry& entry = entries_.at(id);
    if (entry.pins == 0 && !entry.readers.contains(step)) {
      spare.emplace_back(*entry.readers.begin(), id);
    }
  }
  std::sort(spare.rbegin(), spare.rend());
  std::size_t evicted = 0;
  while (wanted > limit && evicted < spare.size()) wanted -= costs_.memory(spare[evicted++].second);
  if (wanted > limit) return false;
  for (std::size_t i = 0; i < evicted; ++i) evict(spare[i].second);
  return true;
}

std::map<TableId, std::shared_ptr<PlaneCache::Holder>> PlaneCache::pin(int step) {
  std::map<TableId, std::shared_ptr<Holder>> holders;
  for (const TableId& id : steps_[step].inputs) {
    reserve(id);
    Entry& entry = entries_.at(id);
    ++entry.pins;
    holders[id] = entry.holder;
  }
  return holders;
}

void PlaneCache::unpin(int step) {
  for (const TableId& id : steps_[step].inputs) {
    MERELS_REQUIRE(entries_.at(id).pins > 0);
    --entries_.at(id).pins;
  }
}

void PlaneCache::clear() {
  while (!reserved_.empty()) evict(TableId(*reserved_.begin()));
}

std::vector<TableId> PlaneCache::finish(int step) {
  std::vector<TableId> spent;
  for (const TableId& id : steps_[step].inputs) {
    Entry& entry = entries_.at(id);
    entry.readers.erase(step);
    if (entry.readers.empty()) {
      evict(id);
      spent.push_back(id);
    }
  }
  return spent;
}

void PlaneCache::put(const TableId& id, const SharedPlane& plane) {
  if (!entries_.contains(id)) return;
  reserve(id);
  entries_.at(id).holder->plane = plane;
}

void PlaneCache::reserve(const TableId& id) {
  if (!reserved_.insert(id).second) return;
  entries_.at(id).holder = std::make_shared<Holder>();
  memory_ += costs_.memory(id);
}

void PlaneCache::evict(const TableId& id) {
  MERELS_REQUIRE(entries_.at(id).pins == 0);
  if (reserved_.erase(id) == 0) return;
  entries_.at(id).holder = nullptr;
  memory_ -= costs_.memory(id);
}

}  // namespace merels
