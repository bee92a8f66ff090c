// Captures and placements lead to subspaces that are solved first. Slides that take nothing lead
// to and fro between a subspace and its partner, which has the sides exchanged. For such a pair:
//   1. Look ahead: note each position's best move out of the pair, and count the moves that stay.
//   2. Work back: for d = 0, 1, 2, ..., tell the predecessors of each position decided in d plies.
//      One winning move decides a position; a loss has to wait until no move is left open.
//   3. Whatever is still undecided is a draw.
#include "tests/solver/reference/reference.hpp"

#include <algorithm>

#include "game/unmoves.hpp"
#include "tests/solver/reference/reference_index.hpp"

namespace merels {
namespace {

// An outcome and a distance in one number, of which the mover wants the highest:
//   lost in 0 < lost in 1 < ... < 0, a draw < ... < won in 2 < won in 1
using Score = std::int16_t;
constexpr Score lost = -30000;

constexpr int distance(Score score) {
  return score == 0 ? 0 : -lost - std::max<int>(score, -score);
}

// The score of a move into a position that has this score.
constexpr Score one_ply_before(Score score) {
  return static_cast<Score>(score < 0 ? -score - 1 : score > 0 ? -score + 1 : 0);
}

// The same outcome at a distance of 0, since a capture or a placement restarts the dtc.
constexpr Score at_once(Score score) {
  return static_cast<Score>(score < 0 ? lost : score > 0 ? -lost : 0);
}

// The two distances are worked out separately, since the best move for one need not be for the
// other.
enum DistanceKind : std::uint8_t { dtc, dtw };

}  // namespace

struct ReferenceSolver::Entry {
  std::array<Score, 2> best = {};  // by metric: the best move so far

  // By metric: the moves within the pair whose score is not known yet, summed over all images of
  // the position. Counting one image would be wrong, because a symmetric position is reached by a
  // different number of un-moves than it has moves.
  std::array<std::uint16_t, 2> open = {};

  [[nodiscard]] bool decided(int kind) const {
    return best[kind] > 0 || (best[kind] < 0 && open[kind] == 0);
  }
};

struct ReferenceSolver::Table {
  Table(const Board& board, std::array<int, 2> on_board, std::array<int, 2> in_hand)
      : hands(in_hand), index(board, on_board[0], on_board[1]), entries(index.size()) {}

  [[nodiscard]] Position position(std::size_t slot) const { return {index.stones(slot), hands}; }

  void offer(Entry& entry, int kind, Score score) {
    entry.best[kind] = std::max(entry.best[kind], score);
    longest[kind] = std::max(longest[kind], distance(score));
  }

  std::array<int, 2> hands;
  ReferenceIndex index;
  std::vector<Entry> entries;
  std::array<int, 2> longest = {};  // by metric: no score here has a greater distance
};

ReferenceSolver::ReferenceSolver(const Rules& rules) : rules_(rules), tables_(1 << 16) {}

ReferenceSolver::~ReferenceSolver() = default;

Value ReferenceSolver::value(const Position& position) { return value(entry(position)); }

void ReferenceSolver::for_each(std::array<int, 2> board, std::array<int, 2> hands,
                               const Visit& visit) {
  const Table& table = solved(board, hands);
  for (std::size_t slot = 0; slot < table.entries.size(); ++slot) {
    const int images = table.index.images(slot);
    if (images > 0) visit(table.position(slot), value(table.entries[slot]), images);
  }
}

Value ReferenceSolver::value(const Entry& entry) const {
  if (entry.best[dtc] == 0) return {Outcome::draw};
  Value value = {entry.best[dtc] > 0 ? Outcome::win : Outcome::loss, distance(entry.best[dtc])};
  if (!rules_.has_limit()) value.dtw = distance(entry.best[dtw]);
  return value;
}

const ReferenceSolver::Entry& ReferenceSolver::entry(const Position& position) {
  static constexpr Entry too_few_stones = {.best = {lost, lost}};
  const Colour mover = position.turn;
  const Colour other = opponent(mover);
  if (position.stones_left(mover) < fewest_stones) return too_few_stones;
  const Table& table = solved({count(position.stones[mover]), count(position.stones[other])},
                              {position.hands[mover], position.hands[other]});
  return table.entries[table.index.slot({position.stones[mover], position.stones[other]})];
}

std::unique_ptr<ReferenceSolver::Table>& ReferenceSolver::table_for(std::array<int, 2> board,
                                                                    std::array<int, 2> hands) {
  return tables_.at(board[0] << 12 | board[1] << 8 | hands[0] << 4 | hands[1]);
}

ReferenceSolver::Table& ReferenceSolver::solved(std::array<int, 2> board,
                                                std::array<int, 2> hands) {
  if (table_for(board, hands)) return *table_for(board, hands);

  const bool cyclic = rules_.may_slide(hands[0]) && rules_.may_slide(hands[1]);
  std::vector<Table*> pair;  // of one, if the subspace is its own partner or never leads back
  const auto add = [&](std::array<int, 2> on_board, std::array<int, 2> in_hand) {
    std::unique_ptr<Table>& table = table_for(on_board, in_hand);
    if (table) return;
    table = std::make_unique<Table>(rules_.board(), on_board, in_hand);
    look_ahead(*table, cyclic);
    pair.push_back(table.get());
  };
  add(board, hands);
  if (cyclic) add({board[1], board[0]}, {hands[1], hands[0]});

  Table& first = *pair.front();
  Table& partner = *pair.back();
  for (const DistanceKind kind : {dtc, dtw}) {
    for (int plies = 0; cyclic && plies <= std::max(first.longest[kind], partner.longest[kind]);
         ++plies) {
      work_back(first, kind, plies, partner);
      if (&partner != &first) work_back(partner, kind, plies, first);
    }
  }

  const int limit = rules_.limit_for(std::min(board[0] + hands[0], board[1] + hands[1]));
  for (Table* table : pair) {
    for (Entry& entry : table->entries) {
      const bool too_slow = limit > 0 && distance(entry.best[dtc]) > limit;
      if (!entry.decided(dtc) || too_slow) entry = {};
    }
  }
  return first;
}

void ReferenceSolver::look_ahead(Table& table, bool cyclic) {
  std::vector<Move> moves;
  for (std::size_t slot = 0; slot < table.entries.size(); ++slot) {
    const int images = table.index.images(slot);
    if (images == 0) continue;
    const Position position = table.position(slot);
    legal_moves(rules_, position, moves);
    if (moves.empty() && ending(rules_, position) == Ending::full_board) continue;

    Entry& here = table.entries[slot];
    here.best = {lost, lost};
    for (const Move& move : moves) {
      if (cyclic && !move.makes_progress()) {
        for (std::uint16_t& open : here.open) open += images;
        continue;
      }
      const std::array<Score, 2> next = entry(play(position, move)).best;
      table.offer(here, dtc,
                  one_ply_before(move.makes_progress() ? at_once(next[dtc]) : next[dtc]));
      table.offer(here, dtw, one_ply_before(next[dtw]));
    }
  }
}

// Passes the positions of `table` that are decided in `plies` on to their predecessors.
void ReferenceSolver::work_back(const Table& table, int kind, int plies, Table& earlier) const {
  for (std::size_t slot = 0; slot < table.entries.size(); ++slot) {
    const Score score = table.entries[slot].best[kind];
    if (distance(score) != plies || !table.entries[slot].decided(kind)) continue;
    const int images = table.index.images(slot);
    const Position position = table.position(slot);
    // A move onto one of these points would have had to capture, and so to leave the pair.
    const bool must_capture =
        !rules_.capture_optional && rules_.takeable(position.stones[white]) != 0;
    const Points capturing = must_capture ? rules_.board().in_mills(position.stones[black]) : 0;
    for_each_unmove(rules_, position, {}, [&](const Position& previous, const Move& move) {
      if (contains(capturing, move.to)) return;
      Entry& before = earlier.entries[earlier.index.slot(with_colours_exchanged(previous).stones)];
      earlier.offer(before, kind, one_ply_before(score));
      before.open[kind] -= images;
    });
  }
}

}  // namespace merels
