// Finished planes, kept in memory for the steps that have still to read them.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "solver/planes/plane.hpp"
#include "solver/schedule/costs.hpp"

namespace merels {

// Steps are known by their number in the plan. Not safe from several threads.
class PlaneCache {
 public:
  // Room for a plane. If it is empty, the first step to lock it reloads the plane from the disk.
  struct Place {
    std::mutex mutex;
    SharedPlane plane;
  };

  PlaneCache(const std::vector<Step>& steps, const Costs& costs);

  // Of all places, empty or not.
  [[nodiscard]] std::uint64_t memory() const { return memory_; }

  // Clears places, those needed last first, until the cache would take at most `limit` with the
  // step's inputs on it. If that cannot be, clears nothing and returns false.
  bool make_room(int step, std::uint64_t limit);

  // The places of a step's inputs, which are not cleared until unpin().
  std::map<TableId, std::shared_ptr<Place>> pin(int step);

  // Returns the planes that no step will read again.
  std::vector<TableId> unpin(int step);

  // Keeps a new plane, if a step will read it.
  void put(const TableId& id, const SharedPlane& plane);

 private:
  struct Entry {
    std::set<int> readers;  // that have not finished
    int pins = 0;
    std::shared_ptr<Place> place;
  };

  void open_place(const TableId& id);
  void clear_place(const TableId& id);

  const std::vector<Step>& steps_;
  const Costs& costs_;
  std::map<TableId, Entry> entries_;
  std::set<TableId> with_place_;
  std::uint64_t memory_ = 0;
};

}  // namespace merels
