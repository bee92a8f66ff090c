#include "db/pack/training.hpp"

#include <cmath>
#include <random>

#include "db/compact/distance_model.hpp"
#include "db/compact/marks_model.hpp"
#include "db/pack/patch_reader.hpp"
#include "system/fast_instructions.hpp"

namespace merels {
namespace {

using compact::PatchValues;

// A weight moves by its rate times each error. The rate falls with the square root of the errors
// that it has seen, so rare inputs learn quickly and common ones settle. The constants here are
// estimates. Changing them changes the bytes but not the format.
struct LearningWeight {
  static constexpr float most = 127 * 64;

  float value = 0;          // in 1/1024 of a logit
  float rate = 0.15F / 64;  // which lets the largest error move it by 0.15 of a logit
};

// A coder that writes nothing, and moves each weight a little so as to reduce the error.
struct Learner {
  static constexpr bool learns = true;

  [[nodiscard]] int weight(std::size_t input) const {
    return static_cast<int>(weights[input].value);
  }
  static int code(int /*lane*/, compact::Probability /*probability*/, int bit) { return bit; }
  static void settle() {}

  template <class... Inputs>
  void learn(int error, Inputs... each) const {
    const float step = static_cast<float>(error) * share_left;
    const float slowing = static_cast<float>(std::abs(error)) / 32;
    for (LearningWeight* const one : {&weights[each]...}) {
      const float value = one->value + one->rate * step;
      one->value = std::min(std::max(value, -LearningWeight::most), LearningWeight::most);
      one->rate -= (one->rate * one->rate) * (one->rate * slowing);
    }
  }

  LearningWeight* weights;
  float share_left;  // of the sample; all steps shrink with it
};

// More samples give a smaller file but take longer.
std::uint32_t sample_count(const compact::Patches& patches) {
  return std::min(patches.size(), 2000 + patches.size() / 32);
}

// Takes one patch from each of as many equal parts of the table, and shuffles them.
std::vector<PatchValues> draw_sample(const TableScan& table, const compact::Patches& patches) {
  const std::uint64_t samples = sample_count(patches);
  std::mt19937 random(1);
  PatchReader reader(table, patches);
  std::vector<PatchValues> sample;
  sample.reserve(samples);
  for (std::uint64_t i = 0; i < samples; ++i) {
    const std::uint32_t first = i * patches.size() / samples;
    const std::uint32_t end = (i + 1) * patches.size() / samples;
    sample.push_back(reader.read(first + random() % (end - first)));
    std::swap(sample.back(), sample[random() % (i + 1)]);  // std::shuffle differs between systems
  }
  return sample;
}

void learn_from(std::span<PatchValues> patches, Metric metric, Learner learner) {
  std::vector<PatchValues*> mixed;
  for (PatchValues& values : patches) {
    if (metric != Metric::outcome) {
      with_fast_instructions([&] { code_distances(learner, values); });
    } else if (!text_if_uniform(values)) {
      mixed.push_back(&values);
    }
  }
  compact::in_groups(mixed, [&](std::span<PatchValues* const> group) {
    with_fast_instructions([&] { compact::code_marks<compact::group_lanes>(learner, group); });
  });
}

}  // namespace

compact::Weights learn_weights(const TableScan& table, Metric metric,
                               const compact::Patches& patches) {
  std::vector<PatchValues> sample = draw_sample(table, patches);
  std::vector<LearningWeight> weights(compact::weight_count(metric));
  // The lanes learn from several patches at once, which a small sample cannot afford.
  const std::size_t lot = std::clamp<std::size_t>(sample.size() / 64, 1, 256);
  for (std::span<PatchValues> rest = sample; !rest.empty();) {
    const std::size_t size = std::min(lot, rest.size());
    const float share_left = static_cast<float>(rest.size()) / static_cast<float>(sample.size());
    learn_from(rest.first(size), metric, {weights.data(), share_left});
    rest = rest.subspan(size);
  }
  compact::Weights rounded;
  rounded.reserve(weights.size());
  for (const LearningWeight& weight : weights) {
    rounded.push_back(static_cast<std::int8_t>(std::lround(weight.value / 64)));
  }
  return rounded;
}

std::uint64_t memory_to_learn(const TableHeader& header, const compact::Patches& patches) {
  // The summary counts positions, so assume that the same share of the slots is marked.
  const double marked =
      static_cast<double>(header.summary.total().positions) /
      static_cast<double>(position_count(header.rules.board(), header.id.subspace));
  const double marks = std::min(marked, 1.0) * static_cast<double>(header.slots) / patches.size();
  const auto distances =
      static_cast<std::uint64_t>(header.id.metric == Metric::outcome ? 0 : marks);
  return sample_count(patches) * (sizeof(PatchValues) + distances * sizeof(std::uint16_t));
}

}  // namespace merels
