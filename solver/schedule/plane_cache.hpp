// Finished planes, kept in memory for the steps that have still to read them.
#pragma once

#include <map>
#include <set>

#include "solver/planes/plane.hpp"
#include "solver/schedule/memory.hpp"

namespace merels {

// Steps are identified by their index in the list. The caller must serialise all calls.
class PlaneCache {
 public:
  explicit PlaneCache(const std::vector<Step>& steps);

  // The bytes held by cached and reserved planes.
  [[nodiscard]] std::uint64_t memory() const { return memory_; }

  // The bytes of the step's inputs that are not in the cache.
  [[nodiscard]] std::uint64_t missing(int step) const;

  // Evicts planes until the cache, with the step's inputs in it, would take at most `limit` bytes.
  // The planes that are needed last go first, and those without a file stay. If that is
  // impossible, evicts nothing and returns false.
  bool make_room(int step, std::uint64_t limit);

  // Whether a running step has still to decode one of this step's inputs.
  [[nodiscard]] bool awaits_decoding(int step) const;

  // Reserves memory for the step's inputs, and protects them from eviction until unpin(). The step
  // must decode those that are missing, and put() them here.
  void pin(int step);
  void unpin(int step);

  // Evicts every plane that has a file, and then others until at most `limit` bytes are left. Those
  // others are returned, for the caller to save. No plane may be pinned.
  [[nodiscard]] std::map<TableId, SharedPlane> shrink(std::uint64_t limit);

  // The plane if it is in the cache, and otherwise null.
  [[nodiscard]] SharedPlane find(const TableId& id) const;

  // Notes that the step has finished. Evicts and returns the planes that no step will read again.
  std::vector<TableId> finish(int step);

  // Keeps a plane, if a step will read it.
  void put(const TableId& id, const SharedPlane& plane, bool has_file = true);

 private:
  struct Entry {
    std::set<int> readers;  // the steps that read it and have not finished
    int pins = 0;
    bool has_file = true;  // If not, the plane must be saved before it is evicted.
    SharedPlane plane;
  };

  [[nodiscard]] std::uint64_t memory_of(const TableId& id) const;
  [[nodiscard]] std::vector<TableId> eviction_order() const;
  void reserve(const TableId& id);
  void evict(const TableId& id);

  const std::vector<Step>& steps_;
  std::map<TableId, Entry> entries_;
  std::set<TableId> reserved_;
  std::uint64_t memory_ = 0;
};

}  // namespace merels
