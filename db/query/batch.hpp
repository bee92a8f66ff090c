// How the commands look positions up: through merels.h, like any other program, but in the types
// of game/. It is no part of the library.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "db/query/database.hpp"

struct merels_database;

namespace merels {

// The order of the moves that draw: as they come, or those first that press the opponent most.
enum class Order : std::uint8_t { plain, pressure };

// Safe from several threads. The calls mean what Database's do, and check their positions.
class Prober {
 public:
  explicit Prober(Database database);

  [[nodiscard]] const Store& store() const { return database().store(); }
  [[nodiscard]] const Rules& rules() const { return database().rules(); }
  [[nodiscard]] Metric detail() const { return database().detail(); }

  [[nodiscard]] Value value(const Position& position, Metric wanted = Metric::dtw) const;

  // Many at once, on all cores. An outcome is unknown where a table is missing.
  [[nodiscard]] std::vector<Value> try_values(std::span<const Position> positions,
                                              Metric wanted = Metric::dtw) const;

  // Where a position or one of its moves is unknown: which table is missing, and how to make it.
  [[nodiscard]] std::string why_unknown(const Position& position) const;

  [[nodiscard]] std::vector<RankedMove> moves(const Position& position, Order order = Order::plain,
                                              Metric wanted = Metric::dtw) const;

  [[nodiscard]] std::vector<Move> keeping_moves(const Position& position) const;

 private:
  [[nodiscard]] const Database& database() const;

  std::shared_ptr<const merels_database> handle_;
};

// Sorts the places of the positions so that neighbours read the same blocks, and calls work() on
// all cores for stretches of that list.
void for_each_stretch(std::span<const Position> positions,
                      const std::function<void(std::span<const std::size_t> places)>& work);

}  // namespace merels
