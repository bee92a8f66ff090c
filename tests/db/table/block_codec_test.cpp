// Zero-word suppression and the compression of outcome blocks.
#include "db/table/block_codec.hpp"

#include <random>

#include "solver/simd/kernels.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// Runs of bits that are empty, sparse, even, dense and full.
Bytes patchy_bits(std::size_t size) {
  std::mt19937 random(size);
  Bytes bits(size);
  for (std::size_t slot = 0, share = 0; slot < 8 * size; ++slot) {
    if (random() % 100 == 0) share = std::array{0, 1, 8, 15, 16}[random() % 5];
    bits[slot / 8] |= (random() % 16 < share ? 1 : 0) << slot % 8;
  }
  return bits;
}

TEST_CASE("the worked example is split as its picture shows") {
  Bytes group(group_size, 0xFF);
  std::fill_n(group.begin(), 8, 0);
  std::fill_n(&group[16], 8, 0);
  group[17] = 0x24;
  group[20] = 0x81;
  group[27] = 0xFE;
  Bytes parts(48);  // Each part needs room for a word more than it keeps.
  const SuppressionOutput start = {parts.data(), &parts[16], &parts[32]};
  const SuppressionOutput end = suppress_zeros(group, start);
  CHECK(Bytes(start.kinds, end.kinds) == Bytes{0b1100'1010});
  CHECK(Bytes(start.masks, end.masks) == Bytes{0b00010010, 0b00001000});
  CHECK(Bytes(start.bytes, end.bytes) == Bytes{0x24, 0x81, 0x01});
}

TEST_CASE("a block of bits comes back, whole or bit by bit") {
  BlockEncoder encoder;
  BlockDecoder decoder;
  for (const Bytes& bits : {patchy_bits(4), patchy_bits(1001), Bytes(64), Bytes(70, 0xFF)}) {
    const ByteSpan block = encoder.encode_bits(bits);
    CHECK(decoder.decode_outcomes(block, bits.size()).value().restored() == bits);
    Bytes singly(bits.size());
    for (std::uint32_t slot = 0; slot < 8 * bits.size(); ++slot) {
      const OutcomeBlock part = decoder.decode_outcomes(block, bits.size(), {&slot, 1}).value();
      singly[slot / 8] |= (part.marked(slot) ? 1 : 0) << slot % 8;
    }
    CHECK(singly == bits);
  }
}

TEST_CASE("a block that is cut short or goes on is refused") {
  BlockEncoder encoder;
  BlockDecoder decoder;
  const ByteSpan block = encoder.encode_bits(patchy_bits(300));
  for (std::size_t size = 0; size < block.size(); ++size) {
    CHECK_FALSE(decoder.decode_outcomes(block.first(size), 300).has_value());
  }
  Bytes longer(block.begin(), block.end());
  longer.push_back(0);
  CHECK_FALSE(decoder.decode_outcomes(longer, 300).has_value());
}

TEST_CASE("a block of numbers comes back as bytes, unless it is too wide or too long") {
  BlockEncoder encoder;
  BlockDecoder decoder;
  const Bytes low = {0, 7, 254};
  const ByteSpan narrow = encoder.encode_numbers(low, {});
  CHECK(std::ranges::equal(decoder.decode_bytes(narrow, 3).value(), low));
  CHECK_FALSE(decoder.decode_bytes(narrow, 2).has_value());
  CHECK_FALSE(decoder.decode_bytes(encoder.encode_numbers(low, Bytes{0, 1, 0}), 100).has_value());
  CHECK(decoder.decode_bytes({}, 3).value().empty());
}

TEST_CASE("every instruction set encodes to the same bytes") {
  const Bytes bits = patchy_bits(32768);
  BlockEncoder plain;
  const ByteSpan expected = plain.encode_bits(bits);
  for (const Kernels* kernels : available_kernels()) {
    BlockEncoder encoder;
    CAPTURE(kernels->name);
    CHECK(std::ranges::equal(encoder.encode_bits(bits, kernels->bits.suppress_zeros), expected));
  }
}

}  // namespace
}  // namespace merels
