// Finds out whether a win or loss of the tables stands under draw rules that they do not include.
//
// A draw of the tables is a draw under any such rules. A win falls if its dtc does not fit the
// limit, but one that fits may still need a later phase that does not. (A *phase* lasts from one
// placement or capture to the next.) So a win stands only if the whole game is short enough, or no
// later phase can be too long, or a search shows that every defence leads to one of those cases.
#pragma once

#include <climits>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "db/query/database.hpp"
#include "game/draw_rules.hpp"

namespace merels {

// How far one search or one line looks, counted in positions of a small table. A position that
// takes longer to look up counts for more. The usual lookahead takes some milliseconds.
inline constexpr int no_lookahead = 0;
inline constexpr int least_lookahead = 1;  // one position, and what is known of its moves
inline constexpr int usual_lookahead = 4096;
inline constexpr int longest_lookahead = 8 * usual_lookahead;

constexpr bool is_decided(const Value& value) {
  return value.outcome == Outcome::win || value.outcome == Outcome::loss;
}

// A value of the tables, and whether it holds under the draw rules, if that is known.
struct CheckedValue {
  Value value = {};
  std::optional<bool> stands = true;

  // The value under the draw rules, which may be unknown.
  [[nodiscard]] Value under_rules() const {
    if (!stands) return {};
    return *stands ? value : Value{Outcome::draw};
  }

  // Whether a win or loss stands. Gives nothing if that is not known, or the value is neither.
  [[nodiscard]] std::optional<bool> decided_and_stands() const {
    return is_decided(value) ? stands : std::nullopt;
  }

  // Whether the outcome under the draw rules is known to be at least this good.
  [[nodiscard]] bool reaches(Outcome outcome) const;
};

// Says why values are left open under these draw rules.
std::string doubt_message(const DrawRules& draws);

// Each thread needs its own. The database must outlive it.
class DrawCheck {
 public:
  // No search looks further than `most_lookahead`.
  DrawCheck(const Database& database, const DrawRules& draws,
            int most_lookahead = longest_lookahead);

  [[nodiscard]] const Database& database() const { return *database_; }

  // The given rules, with the database's own limits where those are tighter.
  [[nodiscard]] const DrawRules& draws() const { return draws_; }

  // Whether those rules go beyond what the tables include. If not, every value stands.
  [[nodiscard]] bool adds_rules() const;

  // Checks the tables' value of the game's last position, or of a move from there.
  CheckedValue check(History game, const Value& value, int lookahead = usual_lookahead);
  CheckedValue check(History game, const RankedMove& move, int lookahead = usual_lookahead);

  // Whether the line of best play after a winning or losing move is decided within the rules. This
  // is only a guess at whether the move's value stands, since the loser may defend differently.
  bool line_fits(History game, const Move& move);

 private:
  using Verdict = std::optional<bool>;  // whether the win stands, if that is known

  // The no-progress counts for which a search has settled a position.
  struct Settled {
    int stands_up_to = -1;
    int falls_from = INT_MAX;
  };

  [[nodiscard]] bool adds_limit() const;
  void begin(History game, Colour winner, int lookahead);
  bool visit(const Position& position);
  [[nodiscard]] bool is_drawn(const Position& position) const;
  [[nodiscard]] bool fits(int plies, int limit) const;
  [[nodiscard]] bool may_repeat(const Position& position, std::optional<int> dtc) const;
  bool later_phases_fit(const Subspace& subspace, Role mover);
  bool phases_fit(const Subspace& subspace, Role mover);
  Verdict at_a_glance(const Position& position, const Value& value);
  Verdict lost_at_a_glance(const Position& position);
  Verdict search(const Position& position);
  Verdict search_attacks(const Position& position);
  Verdict search_defences(const Position& position);
  [[nodiscard]] std::optional<Move> next_in_line(const Position& position) const;

  const Database* database_;
  DrawRules draws_;
  int most_lookahead_;
  std::map<std::pair<Subspace, Role>, bool> phases_fit_;
  std::unordered_map<std::uint64_t, Settled> settled_;  // by symmetry_key()

  // These belong to the present search.
  Colour winner_ = white;
  int lookahead_left_ = 0;
  int depth_ = 0;
  std::vector<std::pair<Position, int>> seen_twice_;  // the winner's wins that would draw, with dtc
};

}  // namespace merels
