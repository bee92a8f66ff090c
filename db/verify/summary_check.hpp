// Compares a table's summary with the scores that were recomputed for the table.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "db/table/table.hpp"
#include "db/verify/distance_counter.hpp"
#include "db/verify/score_scale.hpp"

namespace merels::verification {

template <class Format>
class SummaryCheck {
 public:
  // No distance in `recomputed` may be above `longest`. If `only` is given, it must have the same
  // slots, and the summary is that of the positions whose bit it sets.
  SummaryCheck(Role mover, const ScorePlane<Format>& recomputed, int longest, int threads,
               const ScorePlane<BitScores>* only = nullptr)
      : recomputed_(&recomputed),
        only_(only),
        bins_(longest + 1),
        counters_(threads, DistanceCounter(Format::slot_bits, mover, bins_)) {}

  // Counts the matrices that begin in a range of slots. The ranges must cover each slot once.
  void add(Slot first, Slot end, int thread) {
    const std::span<const Matrix> matrices = recomputed_->index->matrices();
    for (auto matrix = std::ranges::lower_bound(matrices, first, {}, &Matrix::first_slot);
         matrix != matrices.end() && matrix->first_slot < end; ++matrix) {
      counters_[thread].add(recomputed_->bytes(), *matrix,
                            only_ != nullptr ? only_->of(*matrix) : ByteSpan());
    }
  }

  // Returns a message if the table's summary is wrong, and otherwise an empty string.
  [[nodiscard]] std::string fault(const Table& table) const {
    const TableId& id = table.header().id;
    const Summary& summary = table.header().summary;
    const std::string name = table.file().path().string();
    std::optional<int> last;
    for (std::size_t plies = 0; plies < std::max(bins_, summary.counts.size()); ++plies) {
      Count count;
      for (const DistanceCounter& counter : counters_)
        count += plies < bins_ ? counter.count_with_scaled_classes(plies) : Count();
      count.classes /= recomputed_->index->board().symmetry_count();
      if (count != (plies < summary.counts.size() ? summary.counts[plies] : Count())) {
        return name + " has a wrong summary: there are " + std::to_string(count.positions) +
               " positions in " + std::to_string(count.classes) + " classes" +
               (id.metric == Metric::outcome ? "" : " at distance " + std::to_string(plies));
      }
      if (count.positions > 0) last = static_cast<int>(plies);
    }
    if (id.metric == Metric::outcome || !last) return {};
    if (counted_verdict(id, summary.example) == last) return {};
    return name + " has a wrong summary: its example is not at the longest distance";
  }

 private:
  // Returns nothing for a position that the summary does not count.
  [[nodiscard]] Verdict counted_verdict(const TableId& id, Stones stones) const {
    if (std::array{count(stones[attacker]), count(stones[defender])} != id.board_counts())
      return {};
    const Slot slot = recomputed_->index->slot(stones);
    if (only_ != nullptr && only_->at(slot) == 0) return {};
    return ScoreScale<Format>{id.mover}.verdict(recomputed_->at(slot));
  }

  const ScorePlane<Format>* recomputed_;
  const ScorePlane<BitScores>* only_;
  std::size_t bins_;
  std::vector<DistanceCounter> counters_;  // by thread
};

}  // namespace merels::verification
