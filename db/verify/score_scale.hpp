// A *score* encodes a verdict so that higher is better for the mover. The best move of either role
// is then the one with the highest score:
//
//                 0          1 ... 254                 255
//     attacker    no win     a win in 255 - score
//     defender    blocked    a loss in `score` plies   no loss
//
// Wide scores go up to 65535. With outcomes alone every distance is 0, and one bit is enough.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "db/table/table_scan.hpp"
#include "db/verify/rows/row_kernels.hpp"
#include "db/verify/rows/score_formats.hpp"
#include "db/verify/table_catalog.hpp"

namespace merels::verification {

// The role whose scale a table has. A reachable position scores like a win, so that a position is
// reachable if any move into it starts from one that is.
constexpr Role scoring_role(const TableId& id) { return marks_reachable(id) ? attacker : id.mover; }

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

  // Writes a score for each slot of `block`. A marked slot counts `added` plies more than its
  // distance, and as unmarked if that is more than `limit`.
  void unpack(const DecodedBlock& block, int added, int limit, Word* scores) const {
    const Word unmarked = score(std::nullopt);
    const auto last = static_cast<std::uint16_t>(std::min<int>(limit, top));
    const auto convert = [*this, added, last](std::uint16_t stored) {
      const auto plies = static_cast<std::uint16_t>(stored + added);
      return flip(plies <= last ? plies : top);
    };
    const ScoreKernels& kernels = row_kernels().for_bits(Format::slot_bits);
    if (block.distances.empty()) {
      std::fill_n(scores, block.size() / Format::slots_per_word, unmarked);
      kernels.assign(block.marks, convert(0), scores);
    } else {
      std::vector<Word> marked(block.distances.size() + image_count);
      std::transform(block.distances.begin(), block.distances.end(), marked.begin(), convert);
      kernels.expand(block.marks, marked.data(), unmarked, scores);
    }
  }

  Role mover;
};

}  // namespace merels::verification
