// Recomputes what a whole table should hold, from the tables that its moves lead into.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "db/table/table_scan.hpp"
#include "db/verify/rows/row_pass.hpp"
#include "db/verify/score_scale.hpp"
#include "db/verify/table_catalog.hpp"
#include "system/machine/threads.hpp"
#include "system/require.hpp"

namespace merels::verification {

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
    most = std::max(most, SlotFinder(attackers, defenders).size());
  }
  return most;
}

// Returns the ways in which the mover's stone can land, told apart by the captures that they earn.
// Placements with the most captures come first, so that Recomputation can reuse a plane.
inline std::vector<PlyPart> landings_of(const Rules& rules, const TableId& id) {
  const Subspace& here = id.subspace;
  const PlyPart::Kind moving =
      rules.may_fly(here.mover_board, here.mover_hand) ? PlyPart::fly : PlyPart::slide;
  std::vector<PlyPart> landings;
  for (const int placed : {1, 0}) {
    if (placed == 1 ? here.mover_hand == 0 : !rules.may_slide(here.mover_hand)) continue;
    // One mill needs three stones, and each further mill through the same point needs two more.
    const int most_mills = (here.mover_board + placed - 1) / 2;
    for (int captures = rules.captures_for(most_mills); captures >= 0; --captures) {
      landings.push_back({placed == 1 ? PlyPart::place : moving, id.mover, captures});
    }
  }
  return landings;
}

// Whether every move with this landing places or captures a stone, and so has a dtc of 1.
inline bool always_converts(const Rules& rules, const Subspace& here, const PlyPart& landing) {
  const bool may_lapse = here.other_board == 0 || rules.mill_stones == MillStones::never;
  return landing.kind == PlyPart::place || (landing.captures > 0 && !may_lapse);
}

// Recomputes tables. A ply is split into its parts (a stone lands, then each capture is made), and
// the scores are carried backwards through those parts, with one row pass for each:
//
//     table after the ply  ->  scores before the capture  ->  scores before the stone lands
//
// For dtc, only the outcome matters after a capture or placement. Those moves are carried back in
// bits, which takes a fraction of the time, and only the others in bytes.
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
        least_room_(can_move_pages ? 0 : most_slots(catalog)),
        passes_(threads, RowPass(row_rules, kernels())),
        decoders_(threads) {
    if constexpr (has_distances) {
      outcomes_ = std::make_unique<Recomputation<BitScores>>(catalog, row_rules, threads);
    }
  }

  // Returns the scores that table `id` should hold. They must not outlive this object.
  Scores recompute(const TableId& id) {
    MERELS_REQUIRE(catalog_->can_check(id));
    std::vector<PlyPart> conversions;
    std::vector<PlyPart> others;
    for (const PlyPart& landing : landings_of(catalog_->rules(), id)) {
      const bool in_bits =
          id.metric == Metric::dtc && always_converts(catalog_->rules(), id.subspace, landing);
      (in_bits ? conversions : others).push_back(landing);
    }
    Scores best = best_move(id, others, conversions);
    if (on_recomputed_) on_recomputed_(id, best);
    return best;
  }

 private:
  template <class>
  friend class Recomputation;
  using Word = typename Format::Word;
  static constexpr bool has_distances = Format::slot_bits > 1;

  static const ScoreKernels& kernels() { return row_kernels().for_bits(Format::slot_bits); }

  // Returns the best score among the moves with these landings. The `conversions` are done in bits.
  Scores best_move(const TableId& id, const std::vector<PlyPart>& landings,
                   const std::vector<PlyPart>& conversions = {}) {
    std::optional<Scores> best;  // It is made late, so that fewer planes exist at once.
    for (const PlyPart& landing : landings) {
      const int placed = landing.kind == PlyPart::place ? 1 : 0;
      const Scores next = after_landing(id, placed, 0, landing.captures);
      if (!best && !conversions.empty()) best = best_conversion(id, conversions);
      if (best) {
        pull(*best, next, landing);
      } else {
        best = pulled(id, score_without_moves(id), next, landing);
      }
    }
    return std::move(best).value();
  }

  // Returns the scores for dtc among moves that all convert. A defender whose conversions all lose
  // has lost in 1 ply, but one without any is blocked. The outcome is the same for both, so a
  // second plane of bits, `exists`, tells them apart.
  Scores best_conversion(const TableId& id, const std::vector<PlyPart>& landings) {
    const ScorePlane<BitScores> succeeds = outcomes_->best_move(outcomes_of(id), landings);
    std::optional<ScorePlane<BitScores>> exists;
    if (id.mover == defender) exists = outcomes_->any_move(id, landings);
    const ScoreScale<Format> scale = {id.mover};
    const Word success = scale.score(id.mover == attacker ? Verdict(1) : std::nullopt);
    Scores scores = new_plane(id);
    for_each_part(scores, [&](Slot first, Slot end) {
      const auto assign = [&](const ScorePlane<BitScores>& bits, Word score) {
        kernels().assign({bits.from(first), bits.from(end)}, score, scores.from(first));
      };
      std::fill(scores.from(first), scores.from(end), 0);
      if (exists) assign(*exists, scale.score(1));
      assign(succeeds, success);
    });
    return scores;
  }

  // Returns the top score where a move with one of these landings exists, and 0 elsewhere.
  Scores any_move(const TableId& id, const std::vector<PlyPart>& landings) {
    Scores any = filled(id, 0);
    for (const PlyPart& landing : landings) {
      const Subspace next = id.subspace.after(landing.kind == PlyPart::place ? 1 : 0, 0);
      pull(any, filled({next, opponent(id.mover)}, ScoreScale<Format>::top), landing);
    }
    return any;
  }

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
    if (next.game_over() || pending == 0 || next.mover_board == 0) {
      return after_ply(successor, placed == 1 && taken == 0);
    }

    const Role victim = opponent(id.mover);
    Scores best = pulled(successor.table, 0, after_landing(id, placed, taken + 1, pending - 1),
                         {PlyPart::take, victim});
    if (catalog_->rules().mill_stones == MillStones::never) {
      pull(best, after_landing(id, placed, taken, 0), {PlyPart::lapse, victim});
    }
    return best;
  }

  // Returns the mover's scores once the ply is complete. A plain placement from 5-4-3-3 leads into
  // the same table as a capturing one from 5-5-3-3, which is recomputed next. So with `keep`, the
  // plane stays until the next call, which is too short a time to add to the peak of memory.
  Scores after_ply(const SuccessorTable& successor, bool keep) {
    std::optional<Scores> scores;
    if (kept_ && kept_->first == successor) scores = std::move(kept_->second);
    kept_.reset();
    if (!scores) scores = scores_from(successor);
    if (keep) kept_.emplace(successor, *scores);
    return std::move(*scores);
  }

  Scores scores_from(const SuccessorTable& successor) {
    const ScoreScale<Format> scale = {opponent(successor.table.mover)};
    if (successor.table.subspace.game_over()) {
      return filled(successor.table, scale.score(successor.final_move_verdict()));
    }
    return successor.table.stores_values() ? read(successor, scale) : recompute_wins(successor);
  }

  Scores read(const SuccessorTable& successor, ScoreScale<Format> scale) {
    const TableScan table = catalog_->scan(successor.table);
    Scores scores = new_plane(successor.table);
    parallel_for(table.block_count(), threads_, [&](std::size_t number, int thread) {
      const DecodedBlock block = table.read(number, decoders_[thread]);
      scale.unpack(block, successor.plies, successor.limit, scores.from(block.first_slot));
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

  // Its scores are not initialised.
  Scores new_plane(const TableId& id) {
    Index index = index_of(id);
    const std::size_t bytes = std::max(index.size(), least_room_) / 8 * Format::slot_bits;
    return {std::move(index), std::make_shared<const Pages>(pool_, bytes)};
  }

  Scores filled(const TableId& id, Word score) {
    Scores scores = new_plane(id);
    for_each_word(scores, [score](Word& word) { word = score; });
    return scores;
  }

  template <class Change>
  void for_each_word(const Scores& scores, const Change& change) const {
    for_each_part(scores, [&](Slot first, Slot end) {
      std::for_each(scores.from(first), scores.from(end), change);
    });
  }

  // Calls work(first slot, end) for parts of the plane, on all threads.
  void for_each_part(const Scores& scores, const std::function<void(Slot, Slot)>& work) const {
    // A part should outweigh the cost of scheduling it, but fit a cache. The size is an estimate.
    constexpr Slot length = 1 << 17;
    const Slot size = scores.index.size();
    parallel_for((size + length - 1) / length, threads_, [&](std::size_t part, int /*thread*/) {
      work(part * length, std::min(size, (part + 1) * length));
    });
  }

  // Makes a plane for `id` with every score at `least`, and pulls `source` into it.
  Scores pulled(const TableId& id, Word least, const Scores& source, const PlyPart& ply_part) {
    Scores scores = new_plane(id);
    pull(scores, source, ply_part, least);
    return scores;
  }

  // With `least`, each matrix is first filled with it. That is quicker than filling the whole plane
  // beforehand, since the matrix is then in the cache.
  void pull(const Scores& target, const Scores& source, const PlyPart& ply_part,
            std::optional<Word> least = {}) {
    // Neighbours in this order read the same sources. A thread takes several at a time, so that it
    // finds those sources in its own core's cache.
    constexpr std::size_t run = 16;
    const std::vector<const Matrix*> order = visiting_order(target.index, ply_part.role);
    parallel_for((order.size() + run - 1) / run, threads_, [&](std::size_t number, int thread) {
      for (std::size_t at = run * number; at < std::min(order.size(), run * (number + 1)); ++at) {
        const Matrix& matrix = *order[at];
        if (least) {
          const Slot end = matrix.first_slot + Index::stored_rows(matrix).size() * matrix.columns;
          std::fill(target.from(matrix.first_slot), target.from(end), *least);
        }
        passes_[thread].pull(target.bytes(), matrix, source.bytes(), ply_part);
      }
    });
  }

  const TableCatalog* catalog_;
  int threads_;
  Observer on_recomputed_;
  PagePool pool_;
  Slot least_room_;  // Where pages cannot move, the pool reuses only planes of one size.
  std::vector<RowPass> passes_;
  std::vector<BlockDecoder> decoders_;
  std::optional<std::pair<SuccessorTable, Scores>> kept_;  // see after_ply()
  std::unique_ptr<Recomputation<BitScores>> outcomes_;     // set if the format has distances
};

}  // namespace merels::verification
