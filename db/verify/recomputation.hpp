// Recomputes what a whole table should hold, from the tables that its moves lead into.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "db/index/by_stone_counts.hpp"
#include "db/table/table_scan.hpp"
#include "db/verify/checked_planes.hpp"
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
    most = std::max(most, SlotFinder(catalog.rules().board(), attackers, defenders).size());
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
    const int stones = here.mover_board + placed;
    const int most_mills = stones >= rules.board().fewest_stones_in_two_mills() ? 2
                           : stones >= 3                                        ? 1
                                                                                : 0;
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
  Recomputation(const TableCatalog& catalog, const RowRules& row_rules, PagePool& pool, int threads,
                Observer on_recomputed = {})
      : catalog_(&catalog),
        threads_(threads),
        on_recomputed_(std::move(on_recomputed)),
        pool_(&pool),
        least_room_(can_move_pages ? 0 : most_slots(catalog)),
        passes_(threads, RowPass(row_rules, kernels())),
        decoders_(threads) {
    if constexpr (has_distances) {
      outcomes_ = std::make_unique<Recomputation<BitScores>>(catalog, row_rules, pool, threads);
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

  // Reads tables from `checked` where it has them. It must outlive all calls of recompute().
  void read_from(const CheckedPlanes& checked) { checked_ = &checked; }

  // Changes a table's own scores for outcomes into those of the side that moves into it.
  void invert(const Scores& scores) const {
    for_each_word(scores, [](Word& word) { word = ~word; });
  }

 private:
  template <class>
  friend class Recomputation;
  using Word = typename Format::Word;
  static constexpr bool has_distances = Format::slot_bits > 1;

  static const ScoreKernels& kernels() { return row_kernels().for_bits(Format::slot_bits); }

  // Writes the scores that a range of slots has before any move is pulled into it.
  using Start = std::function<void(Slot first, Slot end, Word* scores)>;

  // A part of a ply, and the plane that it leads into.
  using Pull = std::pair<PlyPart, Scores>;

  static Start start_at(Word least) {
    return [least](Slot first, Slot end, Word* scores) {
      std::fill_n(scores, (end - first) / Format::slots_per_word, least);
    };
  }

  // Returns the best score among the moves with these landings. The `conversions` are done in bits.
  Scores best_move(const TableId& id, const std::vector<PlyPart>& landings,
                   const std::vector<PlyPart>& conversions = {}) {
    std::optional<Scores> best;  // It is made late, so that fewer planes exist at once.
    std::vector<Pull> pulls;
    for (const PlyPart& landing : landings) {
      const int placed = landing.kind == PlyPart::place ? 1 : 0;
      pulls.emplace_back(landing, after_landing(id, placed, 0, landing.captures));
      // Planes of bits are small enough to be held together, which saves passes.
      if (!has_distances && &landing != &landings.back()) continue;
      if (best) {
        pull(*best, pulls);
      } else {
        best = pulled(id, pulls,
                      conversions.empty() ? start_at(score_without_moves(id))
                                          : best_conversion(id, conversions));
      }
      pulls.clear();
    }
    return std::move(best).value();
  }

  // Gives the scores for dtc among moves that all convert. A defender whose conversions all lose
  // has lost in 1 ply, but one without any is blocked. The outcome is the same for both, so a
  // second plane of bits, `exists`, tells them apart.
  Start best_conversion(const TableId& id, const std::vector<PlyPart>& landings) {
    const ScorePlane<BitScores> succeeds = outcomes_->best_move(outcomes_of(id), landings);
    std::optional<ScorePlane<BitScores>> exists;
    if (id.mover == defender) exists = outcomes_->any_move(id, landings);
    const ScoreScale<Format> scale = {id.mover};
    const Word success = scale.score(id.mover == attacker ? Verdict(1) : std::nullopt);
    return [=](Slot first, Slot end, Word* scores) {
      std::fill_n(scores, end - first, 0);
      if (exists)
        kernels().assign({exists->from(first), exists->from(end)}, scale.score(1), scores);
      kernels().assign({succeeds.from(first), succeeds.from(end)}, success, scores);
    };
  }

  // Returns the top score where a move with one of these landings exists, and 0 elsewhere.
  Scores any_move(const TableId& id, const std::vector<PlyPart>& landings) {
    std::vector<Pull> pulls;
    for (const PlyPart& landing : landings) {
      const Subspace next = id.subspace.after(landing.kind == PlyPart::place ? 1 : 0, 0);
      pulls.emplace_back(landing, filled({next, opponent(id.mover)}, ScoreScale<Format>::top));
    }
    return pulled(id, pulls, start_at(0));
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
    const PlyPart take = {PlyPart::take, victim};
    Scores best = pulled(successor.table,
                         {{take, after_landing(id, placed, taken + 1, pending - 1)}}, start_at(0));
    if (catalog_->rules().mill_stones == MillStones::never) {
      pull(best, {{PlyPart{PlyPart::lapse, victim}, after_landing(id, placed, taken, 0)}});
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
    if constexpr (!has_distances) {
      const Scores* const kept = checked_ != nullptr ? checked_->find(successor.table) : nullptr;
      if (kept != nullptr) return *kept;
    }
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
    const Index& index = indexes_.of(id).index;
    const std::size_t bytes = std::max(index.size(), least_room_) / 8 * Format::slot_bits;
    return {id.board_counts(), &index, std::make_shared<const Pages>(*pool_, bytes)};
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
    const Slot size = scores.index->size();
    parallel_for((size + length - 1) / length, threads_, [&](std::size_t part, int /*thread*/) {
      work(part * length, std::min(size, (part + 1) * length));
    });
  }

  Scores pulled(const TableId& id, const std::vector<Pull>& pulls, const Start& start) {
    Scores scores = new_plane(id);
    pull(scores, pulls, start);
    return scores;
  }

  // Calling `start` for each matrix is quicker than for the whole plane beforehand, since the
  // matrix is then in the cache. All of `pulls` must change the stones of one role.
  void pull(const Scores& target, const std::vector<Pull>& pulls, const Start& start = {}) {
    std::vector<PlySource> sources;
    sources.reserve(pulls.size());
    for (const auto& [ply_part, scores] : pulls) sources.push_back({ply_part, scores.bytes()});
    // Neighbours in this order read the same sources. A thread takes several at a time, so that it
    // finds those sources in its own core's cache.
    constexpr std::size_t run = 16;
    const std::vector<const Matrix*>& order =
        indexes_.of(target.counts).orders[pulls.front().first.role];
    parallel_for((order.size() + run - 1) / run, threads_, [&](std::size_t number, int thread) {
      for (std::size_t at = run * number; at < std::min(order.size(), run * (number + 1)); ++at) {
        const Matrix& matrix = *order[at];
        const Slot end = matrix.first_slot + Index::stored_rows(matrix).size() * matrix.columns;
        if (start) start(matrix.first_slot, end, target.from(matrix.first_slot));
        passes_[thread].pull(target.bytes(), matrix, sources);
      }
    });
  }

  const TableCatalog* catalog_;
  int threads_;
  Observer on_recomputed_;
  const CheckedPlanes* checked_ = nullptr;
  ByStoneCounts<OrderedIndex> indexes_{catalog_->rules().board()};
  PagePool* pool_;
  Slot least_room_;  // Where pages cannot move, the pool reuses only planes of one size.
  std::vector<RowPass> passes_;
  std::vector<BlockDecoder> decoders_;
  std::optional<std::pair<SuccessorTable, Scores>> kept_;  // see after_ply()
  std::unique_ptr<Recomputation<BitScores>> outcomes_;     // set if the format has distances
};

}  // namespace merels::verification
