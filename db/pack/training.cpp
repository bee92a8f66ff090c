#include "db/pack/training.hpp"

#include <random>

namespace merels {
namespace {

// A coder that writes nothing, and moves each weight a little so as to reduce the error.
class Learner {
 public:
  explicit Learner(std::size_t weights) : weights_(weights) {}

  // The rate is how far the largest possible error moves a weight, in 1/16384 of a logit.
  void set_rate(int rate) { rate_ = rate; }

  [[nodiscard]] int weight(int input) const { return weights_[input] >> 14; }
  static bool code(compact::Probability /*probability*/, bool bit) { return bit; }

  void learn(int input, int error) {
    constexpr int most = 127 << 20;
    weights_[input] = std::clamp(weights_[input] + (error * rate_ >> 6), -most, most);
  }

  [[nodiscard]] compact::Weights rounded() const {
    compact::Weights weights;
    weights.reserve(weights_.size());
    for (const int weight : weights_) {
      weights.push_back(static_cast<std::int8_t>((weight + (1 << 19)) >> 20));
    }
    return weights;
  }

 private:
  std::vector<int> weights_;  // in 2^-24 of a logit
  int rate_ = 0;
};

}  // namespace

compact::Weights learn_weights(const LoadedTable& table) {
  const std::uint32_t patches = table.patches().size();
  // More samples give a smaller file but take longer. Their number and the learning rate, which
  // falls from 400 to about 13, are estimates. Changing them changes the bytes but not the format.
  const std::uint32_t samples = std::min(patches, 2000 + patches / 8);
  Learner learner(compact::weight_count(table.metric()));
  std::mt19937 random(1);
  for (std::uint32_t sample = 0; sample < samples; ++sample) {
    learner.set_rate(static_cast<int>(400 * samples / (samples + 30 * sample)));
    PatchValues values = table.read(random() % patches);
    if (table.metric() != Metric::outcome) {
      code_distances(learner, values.patch, values.marks, values.plies);
    } else if (compact::count_marks(values.marks) > 0 && values.marks != all_marked(values.patch)) {
      code_marks(learner, values.patch, values.marks);
    }
  }
  return learner.rounded();
}

}  // namespace merels
