// Codes the distances of a patch. Each is coded as the answers to a series of questions: is it odd,
// is it 2 or more, is it 4 or more, and so on. So 5 becomes 1, 1, 1, 0. The previous distances in
// its row and its column are inputs.
#pragma once

#include "db/compact/model.hpp"

namespace merels::compact {

// The longest distance that the format can hold, which is far above any real one.
inline constexpr int longest_compact_distance = 4095;

// Codes one distance in lane 0, and returns it. `near` is the input for its neighbours.
template <class Coder>
[[gnu::always_inline]] inline int code_distance(Coder& coder, int given, std::size_t low,
                                                std::size_t high, std::size_t near) {
  const auto ask = [&](int question, bool answer) __attribute__((always_inline)) {
    const std::size_t own = std::min(question, 3) * 2 * feature_values;
    const std::array each = {own + inputs::low_features + low, own + inputs::high_features + high,
                             inputs::near_distances + std::min(question, 15) * 16 * 16 + near};
    const Probability probability = probabilities[level_of(
        coder.weight(each[0]) + coder.weight(each[1]) + coder.weight(each[2]))];
    const int bit = coder.code(0, probability, answer ? 1 : 0);
    coder.settle();
    if constexpr (Coder::learns) coder.learn(error_of(bit, probability), each[0], each[1], each[2]);
    return bit != 0;
  };
  // The first questions are written out, which makes their inputs cheaper to find.
  const int odd = ask(0, given % 2 != 0) ? 1 : 0;
  if (!ask(1, given >= 2)) return odd;
  if (!ask(2, given >= 4)) return 2 + odd;
  int half = 2;
  while (half < longest_compact_distance / 2 && ask(half + 1, given / 2 > half)) ++half;
  return 2 * half + odd;
}

// `values` must have a distance for each mark, which a decoder overwrites. Returns the coder as it
// is afterwards.
template <class Coder>
Coder code_distances(Coder coder, PatchValues& values) {
  auto& [patch, marks, plies] = values;
  const PatchFeatures patch_features(patch);
  PatchLine<int> above = {};
  auto next = plies.begin();
  for (std::size_t row = 0; row < patch.rows.size(); ++row) {
    if (marks[row] == 0) continue;
    const Features features = patch_features.of_row(row);
    int left = 0;
    for (std::uint64_t rest = marks[row]; rest != 0; rest &= rest - 1, ++next) {
      const int column = std::countr_zero(rest);
      const int distance = code_distance(coder, *next, features.low[column], features.high[column],
                                         16 * left + above[column]);
      *next = static_cast<std::uint16_t>(distance);
      left = above[column] = std::min(1 + distance / 2, 15);
    }
  }
  return coder;
}

}  // namespace merels::compact
