// Recomputes what a whole table should hold, from the tables that its moves lead into.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "db/verify/checked_planes.hpp"
#include "db/verify/landings.hpp"
#include "db/verify/plane_passes.hpp"
#include "db/verify/score_scale.hpp"
#include "db/verify/table_catalog.hpp"
#include "system/require.hpp"

namespace merels::verification {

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
        on_recomputed_(std::move(on_recomputed)),
        passes_(catalog, row_rules, pool, threads) {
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
    passes_.for_each_word(scores, [](Word& word) { word = ~word; });
  }

 private:
  template <class>
  friend class Recomputation;
  using Word = typename Format::Word;
  using Passes = PlanePasses<Format>;
  using Start = typename Passes::Start;
  using Pull = typename Passes::Pull;
  static constexpr bool has_distances = Format::slot_bits > 1;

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
        passes_.pull(*best, pulls);
      } else {
        best = passes_.pulled(id, pulls,
                              conversions.empty() ? Passes::start_at(score_without_moves(id))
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
        Passes::kernels().assign({exists->from(first), exists->from(end)}, scale.score(1), scores);
      Passes::kernels().assign({succeeds.from(first), succeeds.from(end)}, success, scores);
    };
  }

  // Returns the top score where a move with one of these landings exists, and 0 elsewhere.
  Scores any_move(const TableId& id, const std::vector<PlyPart>& landings) {
    std::vector<Pull> pulls;
    for (const PlyPart& landing : landings) {
      const Subspace next = id.subspace.after(landing.kind == PlyPart::place ? 1 : 0, 0);
      pulls.emplace_back(landing,
                         passes_.filled({next, opponent(id.mover)}, ScoreScale<Format>::top));
    }
    return passes_.pulled(id, pulls, Passes::start_at(0));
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
    Scores best =
        passes_.pulled(successor.table, {{take, after_landing(id, placed, taken + 1, pending - 1)}},
                       Passes::start_at(0));
    if (catalog_->rules().mill_stones == MillStones::never) {
      passes_.pull(best, {{PlyPart{PlyPart::lapse, victim}, after_landing(id, placed, taken, 0)}});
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
      return passes_.filled(successor.table, scale.score(successor.final_move_verdict()));
    }
    return successor.table.stores_values() ? read(successor, scale) : recompute_wins(successor);
  }

  Scores read(const SuccessorTable& successor, ScoreScale<Format> scale) {
    if constexpr (!has_distances) {
      const Scores* const kept = checked_ != nullptr ? checked_->find(successor.table) : nullptr;
      if (kept != nullptr) return *kept;
    }
    return passes_.read(successor.table, scale, successor.plies, successor.limit);
  }

  // Win distances are not stored. This recomputes them, and converts them to the defender's scores
  // one ply earlier.
  Scores recompute_wins(const SuccessorTable& successor) {
    constexpr Word top = ScoreScale<Format>::top;
    const auto limit = static_cast<Word>(std::min<int>(successor.limit, top));
    Scores scores = recompute(successor.table);
    passes_.for_each_word(scores, [limit](Word& word) {
      const Word plies = ScoreScale<Format>{attacker}.flip(word);
      word = plies < limit ? plies + 1 : top;
    });
    return scores;
  }

  const TableCatalog* catalog_;
  Observer on_recomputed_;
  const CheckedPlanes* checked_ = nullptr;
  Passes passes_;
  std::optional<std::pair<SuccessorTable, Scores>> kept_;  // see after_ply()
  std::unique_ptr<Recomputation<BitScores>> outcomes_;     // set if the format has distances
};

}  // namespace merels::verification
