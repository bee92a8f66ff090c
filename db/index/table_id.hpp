// Which tables a database has, and what they are called.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "db/index/index.hpp"
#include "db/index/subspace.hpp"

namespace merels {

// In order of detail: a database with one measure also has those before it.
enum class Metric : std::uint8_t { outcome, dtc, dtw };

struct TableId {
  Subspace subspace = {};
  Role mover = attacker;  // attacker: the table of wins; defender: the table of losses
  Metric metric = Metric::outcome;

  bool operator==(const TableId&) const = default;
  std::strong_ordering operator<=>(const TableId&) const = default;

  // Only losses have their distances stored: that of a win follows from one ply of search.
  // A table of win distances holds just its summary.
  [[nodiscard]] constexpr bool has_blocks() const {
    return metric == Metric::outcome || mover == defender;
  }

  // Stones on the board, by role: the arguments of this table's Index.
  [[nodiscard]] constexpr std::array<int, 2> board_counts() const {
    return mover == attacker ? std::array{subspace.mover_board, subspace.other_board}
                             : std::array{subspace.other_board, subspace.mover_board};
  }

  // A different one below `numbers` for each table: four bits for each count of stones, one for
  // the role and two for the measure.
  static constexpr std::size_t numbers = std::size_t{1} << 19;
  [[nodiscard]] constexpr std::size_t number() const {
    std::size_t digits = static_cast<std::size_t>(metric) << 1 | mover;
    for (const int stones :
         {subspace.mover_board, subspace.other_board, subspace.mover_hand, subspace.other_hand}) {
      digits = digits << 4 | stones;
    }
    return digits;
  }

  // A different one for each block of each table.
  [[nodiscard]] constexpr std::uint64_t block_key(std::uint64_t block) const {
    return block * numbers + number();
  }

  // The position that `stones` stand for in this table, with White to move.
  [[nodiscard]] constexpr Position position(Stones stones) const {
    return {.stones = {stones[mover], stones[opponent(mover)]},
            .hands = {subspace.mover_hand, subspace.other_hand}};
  }
};

// Tables know no colours, and with unequal hands the mover cannot always be White.
Position with_possible_colours(const Rules& rules, Position position);

// The stones of a position, for a table in which the side to move has the role `mover`.
constexpr Stones stones_by_role(const Position& position, Role mover) {
  const Colour attacking = mover == attacker ? position.turn : opponent(position.turn);
  return {position.stones[attacking], position.stones[opponent(attacking)]};
}

// Where the mover can only place, every win and loss has a dtc of 1, and there is no dtc table.
constexpr bool has_tables(const Rules& rules, const Subspace& subspace, Metric metric) {
  return metric != Metric::dtc || rules.may_slide(subspace.mover_hand);
}

// Every table of a whole database with all measures up to `detail`.
std::vector<TableId> all_tables(const Rules& rules, Metric detail);

// "8-7-1-0.wins.mrl", "8-7-0-0.losses-dtc.mrl"
std::string file_name(const TableId& id);
std::optional<TableId> parse_file_name(std::string_view name);

}  // namespace merels
