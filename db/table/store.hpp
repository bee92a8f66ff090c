// The interface to a database's values, whether they are in a folder of tables or a compact file.
// db/query/open.hpp opens either.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "db/table/table_format.hpp"
#include "game/value.hpp"
#include "system/loop.hpp"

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

  // The tables that `solve --reachable` adds, which only a folder has. summary() and read() take
  // them too.
  [[nodiscard]] virtual const std::set<TableId>& reachable_tables() const {
    static const std::set<TableId> none;
    return none;
  }

  [[nodiscard]] bool has(const TableId& id) const {
    return (id.kind == TableKind::values ? tables() : reachable_tables()).contains(id);
  }

  // The plies of search that a table's values need: 0 if they are stored.
  static constexpr int absent = -1;
  [[nodiscard]] virtual int depth(const TableId& id) const = 0;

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

  // Looks many arrangements up in one table, which must be there and store values, and decodes no
  // part of it twice. Each gets `unmarked`, or else its distance, which is 0 in a table of
  // outcomes.
  static constexpr int unmarked = -1;
  [[nodiscard]] virtual std::vector<int> read(const TableId& id, std::span<const Stones> stones,
                                              Loop loop) const = 0;

  // Whether this is a compact file rather than a folder.
  [[nodiscard]] virtual bool is_compact() const = 0;
};

}  // namespace merels
