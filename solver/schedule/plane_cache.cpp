#include "solver/schedule/plane_cache.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "system/require.hpp"

namespace merels {

PlaneCache::PlaneCache(const std::vector<Step>& steps) : steps_(steps) {
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (const TableId& id : steps[step].inputs)
      entries_[id].readers.insert(static_cast<int>(step));
  }
}

std::uint64_t PlaneCache::memory_of(const TableId& id) const {
  return plane_memory(steps_.front().board, id);
}

std::uint64_t PlaneCache::missing(int step) const {
  std::uint64_t bytes = 0;
  for (const TableId& id : steps_[step].inputs) {
    if (!reserved_.contains(id)) bytes += memory_of(id);
  }
  return bytes;
}

bool PlaneCache::make_room(int step, std::uint64_t limit) {
  std::uint64_t wanted = memory_ + missing(step);
  if (wanted <= limit) return true;

  std::vector<TableId> spare = eviction_order();
  std::erase_if(spare, [&](const TableId& id) {
    const Entry& entry = entries_.at(id);
    return entry.pins > 0 || !entry.has_file || entry.readers.contains(step);
  });
  std::size_t evicted = 0;
  while (wanted > limit && evicted < spare.size()) wanted -= memory_of(spare[evicted++]);
  if (wanted > limit) return false;
  for (std::size_t i = 0; i < evicted; ++i) evict(spare[i]);
  return true;
}

bool PlaneCache::awaits_decoding(int step) const {
  return std::ranges::any_of(steps_[step].inputs, [&](const TableId& id) {
    return reserved_.contains(id) && !entries_.at(id).plane;
  });
}

void PlaneCache::pin(int step) {
  for (const TableId& id : steps_[step].inputs) {
    reserve(id);
    ++entries_.at(id).pins;
  }
}

// A step may not have needed all its inputs.
void PlaneCache::unpin(int step) {
  for (const TableId& id : steps_[step].inputs) {
    Entry& entry = entries_.at(id);
    MERELS_REQUIRE(entry.pins > 0);
    if (--entry.pins == 0 && !entry.plane) evict(id);
  }
}

std::map<TableId, SharedPlane> PlaneCache::shrink(std::uint64_t limit) {
  std::map<TableId, SharedPlane> unsaved;
  for (const TableId& id : eviction_order()) {
    if (!entries_.at(id).has_file) {
      if (memory_ <= limit) break;
      entries_.at(id).has_file = true;
      unsaved[id] = find(id);
    }
    evict(id);
  }
  return unsaved;
}

SharedPlane PlaneCache::find(const TableId& id) const { return entries_.at(id).plane; }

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

void PlaneCache::put(const TableId& id, const SharedPlane& plane, bool has_file) {
  if (!entries_.contains(id)) return;
  reserve(id);
  entries_.at(id).plane = plane;
  entries_.at(id).has_file = has_file;
}

// The planes that have a file come first, and among equals, those whose next reader is the latest.
std::vector<TableId> PlaneCache::eviction_order() const {
  std::vector<TableId> order(reserved_.begin(), reserved_.end());
  std::ranges::sort(order, std::greater(), [&](const TableId& id) {
    const Entry& entry = entries_.at(id);
    return std::tuple(entry.has_file, *entry.readers.begin(), id);
  });
  return order;
}

void PlaneCache::reserve(const TableId& id) {
  if (reserved_.insert(id).second) memory_ += memory_of(id);
}

void PlaneCache::evict(const TableId& id) {
  MERELS_REQUIRE(entries_.at(id).pins == 0);
  if (reserved_.erase(id) == 0) return;
  entries_.at(id).plane = nullptr;
  memory_ -= memory_of(id);
}

}  // namespace merels
