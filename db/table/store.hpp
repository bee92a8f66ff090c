// The interface to a database's values, whether they are in a folder of tables or a compact file.
// db/query/open.hpp opens either.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "db/table/table_format.hpp"
#include "game/value.hpp"

namespace merels {

// Passing this as the size of a cache lets the store choose the size.
inline constexpr std::size_t default_cache_bytes = 0;

// A store is thread-safe, and throws an Error that names the file if that is damaged. A position
// that is looked up must have no pending capture, and its mover must have enough stones to play on.
// Its no-progress count is ignored.
class Store {
 public:
  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  // The name to use in messages: the folder, the file, or words such as "the database in memory".
  [[nodiscard]] virtual const std::filesystem::path& path() const = 0;

  // The rules of the game, or nothing for a folder without tables.
  [[nodiscard]] virtual std::optional<Rules> rules() const = 0;

  // The tables whose values it can give, whether stored or found by search.
  [[nodiscard]] virtual const std::set<TableId>& tables() const = 0;
  [[nodiscard]] bool has(const TableId& id) const { return tables().contains(id); }

  // The counts of a table, which must be among tables().
  [[nodiscard]] virtual Summary summary(const TableId& id) const = 0;

  // The outcome for the side to move, which is unknown if a table that it needs is missing.
  [[nodiscard]] virtual Outcome outcome(const Position& position) const = 0;

  // Whether the position is won (if `mover` is the attacker) or lost (if it is the defender).
  // Returns nothing if that table is missing.
  [[nodiscard]] virtual std::optional<bool> marks(const Position& position, Role mover) const = 0;

  // The distance in plies of a lost position in which the game is not yet over. Returns nothing if
  // that table is missing.
  [[nodiscard]] virtual std::optional<int> loss_distance(const Position& position,
                                                         Metric metric) const = 0;

  // Whether this is a compact file rather than a folder.
  [[nodiscard]] virtual bool is_compact() const = 0;
};

// Looking positions up in the order of this number reads the fewest blocks.
std::uint64_t reading_order(const Position& position);

}  // namespace merels
