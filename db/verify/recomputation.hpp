// Recomputes what a whole table should hold, from the tables that its moves lead into.
//
// A *score* encodes a verdict so that higher is better for the mover. The best move of either role
// is then the one with the highest score:
//
//                 0          1 ... 254                 255
//     attacker    no win     a win in 255 - score
//     defender    blocked    a loss in `score` plies   no loss
//
// Wide scores go up to 65535. With outcomes alone every distance is 0, and one bit is enough.
#pragma once

#include <functional>
#include <limits>

#include "db/system/parallel.hpp"
#include "db/table/table_scan.hpp"
#include "db/verify/row_pass.hpp"
#include "db/verify/table_catalog.hpp"
#include "game/require.hpp"

namespace merels::verification {

// Converts between verdicts and the scores of one role.
template <class Format>
struct ScoreScale {
  using Word = typename Format::Word;
  static constexpr Word top = std::numeric_limits<Word>::max();

  // Converts plies to a score, or a score to plies. As plies, `top` stands for an unmarked slot.
  [[nodiscard]] Word flip(Word word) const { return word ^ (mover == attacker ? top : 0); }

  [[nodiscard]] Word score(Verdict verdict) const { return flip(verdict.value_or(top)); }
  [[nodiscard]] Verdict verdict(Word score) const {
    return flip(score) == top ? std::nullopt : Verdict(flip(score));
  }

  // Writes a score for each slot of `block`. A marked slot gets score(convert(its distance)).
  template <class Convert>
  void unpack(const DecodedBlock& block, const Convert& convert, Word* __restrict scores) const {
    const Word unmarked = score(std::nullopt);
    const Word change = block.distances.empty() ? unmarked ^ score(convert(0)) : 0;
    Word* end = scores;
    for (const std::uint8_t marks : block.marks) {
      const auto group = Format::spread(marks);
      end = std::copy(group.begin(), group.end(), end);
    }
    for (Word* word = scores; word != end; ++word) *word = unmarked ^ (*word & change);
    if (block.distances.empty()) return;

    const std::uint16_t* plies = block.distances.data();
    for (std::size_t byte = 0; byte < block.marks.size(); byte += 8) {
      std::uint64_t marks = 0;
      std::memcpy(&marks, &block.marks[byte], std::min(sizeof marks, block.marks.size() - byte));
      for (; marks != 0; marks &= marks - 1) {
        scores[8 * byte + std::countr_zero(marks)] = score(convert(*plies++));
      }
    }
  }

  Role mover;
};

// Returns the size of the largest plane that a full check needs. Planes are made for the tables and
// for the subspaces that their moves lead into, even those in which the game is over.
inline Slot most_slots(const TableCatalog& catalog) {
  std::set<std::array<int, 2>> counts;
  for (const TableId& id : catalog.tables()) {
    counts.insert(id.board_counts());
    for (int taken = 0; taken <= std::min(2, id.subspace.other_board); ++taken) {
      for (int placed = 0; placed <= std::min(1, id.subspace.mover_hand); ++placed) {
        counts.insert(TableId{id.subspace.after(placed, taken), opponent(id.mover)}.board_counts());
      }
    }
  }
  Slot most = 0;
  for (const auto& [attackers, defenders] : counts) {
    most = std::max(most, Index::size_for(attackers, defenders));
  }
  return most;
}

// Recomputes tables. A ply is split into its parts (a stone lands, then each capture is made), and
// the scores are carried backwards through those parts, with one row pass for each:
//
//     table after the ply  ->  scores before the capture  ->  scores before the stone lands
template <class Format>
class Recomputation {
 public:
  using Scores = ScorePlane<Format>;
  using Observer = std::function<void(const TableId&, const Scores&)>;

  // `on_recomputed` is called for every table that is recomputed, including the win distances
  // that are recomputed only because another table needs them.
  Recomputation(const TableCatalog& catalog, const RowRules& row_rules, int threads,
                Observer on_recomputed = {})
      : catalog_(&catalog),
        threads_(threads),
        on_recomputed_(std::move(on_recomputed)),
        pool_(most_slots(catalog)),
        passes_(threads, RowPass<Format>(row_rules)),
        decoders_(threads) {}

  // Returns the scores that table `id` should hold.
  Scores recompute(const TableId& id) {
    MERELS_REQUIRE(catalog_->can_check(id));
    const Rules& rules = catalog_->rules();
    const Subspace& here = id.subspace;
    std::optional<Scores> best;  // It is made late, so that fewer planes exist at once.
    for (const int placed : {0, 1}) {
      if (placed == 1 ? here.mover_hand == 0 : !rules.may_slide(here.mover_hand)) continue;
      const PlyPart::Kind moving =
          rules.may_fly(here.mover_board, here.mover_hand) ? PlyPart::fly : PlyPart::slide;
      // One mill needs three stones, and each further mill through the same point needs two more.
      const int most_mills = (here.mover_board + placed - 1) / 2;
      for (int captures = 0; captures <= rules.captures_for(most_mills); ++captures) {
        const Scores next = after_landing(id, placed, 0, captures);
        if (!best) best = filled(id, score_without_moves(id));
        pull(*best, next, {placed == 1 ? PlyPart::place : moving, id.mover, captures});
      }
    }
    if (on_recomputed_) on_recomputed_(id, best.value());
    return std::move(best).value();
  }

 private:
  using Word = typename Format::Word;

  [[nodiscard]] Word score_without_moves(const TableId& id) const {
    const int stones = id.subspace.mover_board + id.subspace.other_board;
    const bool drawn = catalog_->rules().drawn_by_full_board(stones);
    return drawn ? ScoreScale<Format>{id.mover}.score(std::nullopt) : 0;
  }

  // Returns the mover's scores in the middle of a ply: the stone has landed, `taken` stones have
  // been captured, and `pending` captures remain.
  Scores after_landing(const TableId& id, int placed, int taken, int pending) {
    const SuccessorTable successor(catalog_->rules(), id, id.subspace.after(placed, taken));
    const Subspace& next = successor.table.subspace;
    const ScoreScale<Format> scale = {id.mover};
    if (next.game_over())
      return filled(successor.table, scale.score(successor.final_move_verdict()));
    if (pending == 0 || next.mover_board == 0) {
      return successor.table.has_blocks() ? read(successor, scale) : recompute_wins(successor);
    }

    const Role victim = opponent(id.mover);
    Scores best = [&] {
      const Scores after = after_landing(id, placed, taken + 1, pending - 1);
      Scores scores = filled(successor.table, 0);
      pull(scores, after, {PlyPart::take, victim});
      return scores;
    }();
    if (catalog_->rules().mill_stones == MillStones::never) {
      pull(best, after_landing(id, placed, taken, 0), {PlyPart::lapse, victim});
    }
    return best;
  }

  Scores read(const SuccessorTable& successor, ScoreScale<Format> scale) {
    const TableScan table = catalog_->scan(successor.table);
    Scores scores = pool_.make(index_of(successor.table));
    parallel_for(table.block_count(), threads_, [&](std::size_t number, int thread) {
      const DecodedBlock block = table.read(number, decoders_[thread]);
      scale.unpack(
          block, [successor](int plies) { return successor.move_verdict(plies); },
          scores.from(block.first_slot));
    });
    return scores;
  }

  // Win distances are not stored. This recomputes them, and converts them to the defender's scores
  // one ply earlier.
  Scores recompute_wins(const SuccessorTable& successor) {
    constexpr Word top = ScoreScale<Format>::top;
    const auto limit = static_cast<Word>(std::min<int>(successor.limit, top));
    Scores scores = recompute(successor.table);
    for_each_word(scores, [limit](Word& word) {
      const Word plies = ScoreScale<Format>{attacker}.flip(word);
      word = plies < limit ? plies + 1 : top;
    });
    return scores;
  }

  Scores filled(const TableId& id, Word score) {
    Scores scores = pool_.make(index_of(id));
    for_each_word(scores, [score](Word& word) { word = score; });
    return scores;
  }

  template <class Change>
  void for_each_word(const Scores& scores, const Change& change) const {
    // A task should outweigh the cost of scheduling it. The size is an estimate.
    constexpr Slot length = 1 << 20;
    const Slot size = scores.index.size();
    parallel_for((size + length - 1) / length, threads_, [&](std::size_t part, int /*thread*/) {
      std::for_each(scores.from(part * length), scores.from(std::min(size, (part + 1) * length)),
                    change);
    });
  }

  void pull(const Scores& target, const Scores& source, const PlyPart& ply_part) {
    const std::span<const Matrix> matrices = target.index.matrices();
    parallel_for(matrices.size(), threads_, [&](std::size_t number, int thread) {
      passes_[thread].pull(target, matrices[number], source, ply_part);
    });
  }

  const TableCatalog* catalog_;
  int threads_;
  Observer on_recomputed_;
  ScorePlanePool<Format> pool_;
  std::vector<RowPass<Format>> passes_;
  std::vector<BlockDecoder> decoders_;
};

}  // namespace merels::verification
