#include "db/compact/bulk_codec.hpp"

#include "db/compact/distance_model.hpp"
#include "db/compact/fixed_coder.hpp"
#include "db/compact/marks_model.hpp"
#include "system/error.hpp"
#include "system/fast_instructions.hpp"
#include "system/require.hpp"

namespace merels::compact {

std::vector<Bytes> encode_marks(const Weights& weights, std::span<PatchValues> patches) {
  std::vector<Bytes> texts(patches.size());
  std::vector<PatchValues*> mixed;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    if (std::optional<Bytes> text = text_if_uniform(patches[i])) {
      texts[i] = std::move(*text);
    } else {
      mixed.push_back(&patches[i]);
    }
  }
  in_groups(mixed, [&](std::span<PatchValues* const> group) {
    std::vector<Bytes*> outputs;
    for (const PatchValues* values : group) outputs.push_back(&texts[values - patches.data()]);
    with_fast_instructions([&] {
      const FixedCoder<RangeEncoder<group_lanes>> coder = {RangeEncoder<group_lanes>(outputs),
                                                           weights.data()};
      code_marks<group_lanes>(coder, group).finish();
    });
  });
  return texts;
}

void decode_marks(const Weights& weights, std::span<PatchValues> patches,
                  std::span<const Bytes> texts) {
  std::vector<PatchValues*> mixed;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    const std::optional<Marks> marks = marks_if_uniform(patches[i].patch, texts[i]);
    patches[i].marks = marks.value_or(Marks());
    if (!marks) mixed.push_back(&patches[i]);
  }
  in_groups(mixed, [&](std::span<PatchValues* const> group) {
    std::array<ByteSpan, group_lanes> inputs;
    std::ranges::transform(group, inputs.begin(), [&](const PatchValues* values) {
      return ByteSpan(texts[values - patches.data()]);
    });
    with_fast_instructions([&] {
      const FixedCoder<RangeDecoder<group_lanes>> coder = {RangeDecoder<group_lanes>(inputs),
                                                           weights.data()};
      code_marks<group_lanes>(coder, group);
    });
  });
}

std::vector<Bytes> encode_distances(const Weights& weights, std::span<PatchValues> patches) {
  std::vector<Bytes> texts(patches.size());
  for (std::size_t i = 0; i < patches.size(); ++i) {
    PatchValues& values = patches[i];
    MERELS_REQUIRE(values.plies.size() == count_marks(values.marks));
    if (values.plies.empty()) continue;
    std::uint16_t longest = 0;
    for (const std::uint16_t plies : values.plies) longest = std::max(longest, plies);
    if (longest > longest_compact_distance) {
      throw Error(Fault::bad_input, "a compact file holds no distance over 4095 plies");
    }
    const std::array outputs = {&texts[i]};
    with_fast_instructions([&] {
      const FixedCoder<RangeEncoder<1>> coder = {RangeEncoder<1>(outputs), weights.data()};
      code_distances(coder, values).finish();
    });
  }
  return texts;
}

void decode_distances(const Weights& weights, std::span<PatchValues> patches,
                      std::span<const Bytes> texts) {
  with_fast_instructions([&] {
    for (std::size_t i = 0; i < patches.size(); ++i) {
      PatchValues& values = patches[i];
      values.plies.resize(count_marks(values.marks));
      const FixedCoder<RangeDecoder<1>> coder = {RangeDecoder<1>({texts[i]}), weights.data()};
      code_distances(coder, values);
    }
  });
}

}  // namespace merels::compact
