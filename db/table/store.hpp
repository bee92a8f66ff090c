// Where a database's values come from: a folder of tables, or a compact file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "db/table/table_format.hpp"
#include "game/value.hpp"

namespace merels {

// As the most memory that a store keeps decoded blocks in, this leaves the choice to the store.
inline constexpr std::size_t default_cache_bytes = 0;

// Safe from several threads. A damaged file throws an Error that names it. Positions have no
// pending capture and a mover with enough stones; their no-progress count is not looked at.
class Store {
 public:
  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  // What messages call it: the folder or the file, or words such as "the database in memory".
  [[nodiscard]] virtual const std::filesystem::path& path() const = 0;

  // Nothing for a folder without tables.
  [[nodiscard]] virtual std::optional<Rules> rules() const = 0;

  // The tables whose values it can give, be they stored or derived.
  [[nodiscard]] virtual const std::set<TableId>& tables() const = 0;
  [[nodiscard]] bool has(const TableId& id) const { return tables().contains(id); }

  // The counts of one of those tables.
  [[nodiscard]] virtual Summary summary(const TableId& id) const = 0;

  // Unknown, or nothing, where a table is missing.
  [[nodiscard]] virtual Outcome outcome(const Position& position) const = 0;

  // Whether the position is won (for the attacker to move) or lost (for the defender).
  [[nodiscard]] virtual std::optional<bool> marks(const Position& position, Role mover) const = 0;

  // The plies of a position that is lost and in which the game goes on.
  [[nodiscard]] virtual std::optional<int> loss_distance(const Position& position,
                                                         Metric metric) const = 0;

  // Whether this is a compact file rather than a folder.
  [[nodiscard]] virtual bool is_compact() const = 0;
};

// Looking positions up in the order of this number reads the fewest blocks.
std::uint64_t reading_order(const Position& position);

}  // namespace merels
