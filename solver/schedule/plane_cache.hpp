// Finished planes, kept in memory for the jobs that have still to read them.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "solver/planes/plane.hpp"
#include "solver/schedule/costs.hpp"

namespace merels {

// Jobs are known by their number in the plan. Not safe from several threads.
class Shelf {
 public:
  // Room for a plane. If it is empty, the first job to lock it reloads the plane from the disk.
  struct Place {
    std::mutex mutex;
    SharedPlane plane;
  };

  Shelf(const std::vector<Job>& jobs, const Costs& costs);

  // Of all places, empty or not.
  [[nodiscard]] std::uint64_t memory() const { return memory_; }

  // Clears places, those needed last first, until the shelf would take at most `limit` with the
  // job's inputs on it. If that cannot be, clears nothing and returns false.
  bool make_room(int job, std::uint64_t limit);

  // The places of a job's inputs, which are not cleared until give_back().
  std::map<TableId, std::shared_ptr<Place>> lend(int job);

  // Returns the planes that no job will read again.
  std::vector<TableId> give_back(int job);

  // Keeps a new plane, if a job will read it.
  void put(const TableId& id, const SharedPlane& plane);

 private:
  struct Entry {
    std::set<int> readers;  // that have not finished
    int loans = 0;
    std::shared_ptr<Place> place;
  };

  void open_place(const TableId& id);
  void clear_place(const TableId& id);

  const std::vector<Job>& jobs_;
  const Costs& costs_;
  std::map<TableId, Entry> entries_;
  std::set<TableId> with_place_;
  std::uint64_t memory_ = 0;
};

}  // namespace merels
