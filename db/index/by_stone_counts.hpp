// Keeps one object, such as an Index, for each pair of stone counts.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

#include "db/index/table_id.hpp"

namespace merels {

// Builds Item(board, attackers, defenders) on first use, and then keeps it. It is thread-safe.
template <class Item>
class ByStoneCounts {
 public:
  explicit ByStoneCounts(const Board& board) : board_(board) {}

  [[nodiscard]] const Item& of(std::array<int, 2> counts) const {
    Lazy& lazy = items_.at(counts[attacker]).at(counts[defender]);
    // This avoids std::call_once, which would pass an exception through glibc. To unwind it, glibc
    // must load a library, and so it aborts if the exception is for lack of memory.
    if (!lazy.built.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(lazy.building);
      if (!lazy.item)
        lazy.item = std::make_unique<Item>(board_, counts[attacker], counts[defender]);
      lazy.built.store(true, std::memory_order_release);
    }
    return *lazy.item;
  }

  [[nodiscard]] const Item& of(const TableId& id) const { return of(id.board_counts()); }

 private:
  struct Lazy {
    std::atomic<bool> built = false;
    std::mutex building;
    std::unique_ptr<const Item> item;  // An item may be large, and most are never built.
  };

  Board board_;
  mutable std::array<std::array<Lazy, most_stones + 1>, most_stones + 1> items_;
};

}  // namespace merels
