// Keeps one object, such as an Index, for each pair of stone counts.
#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "db/index/table_id.hpp"

namespace merels {

// Builds Item(attackers, defenders) on first use, and then keeps it. It is thread-safe.
template <class Item>
class ByStoneCounts {
 public:
  [[nodiscard]] const Item& of(std::array<int, 2> counts) const {
    Lazy& lazy = items_.at(counts[attacker]).at(counts[defender]);
    std::call_once(lazy.built, [&] { lazy.item.emplace(counts[attacker], counts[defender]); });
    return lazy.item.value();
  }

  [[nodiscard]] const Item& of(const TableId& id) const { return of(id.board_counts()); }

 private:
  struct Lazy {
    std::once_flag built;
    std::optional<Item> item;
  };

  mutable std::array<std::array<Lazy, most_stones + 1>, most_stones + 1> items_;
};

}  // namespace merels
