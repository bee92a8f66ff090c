// Binary arithmetic coding. The bytes, read as a fraction, name a point in an interval that each
// bit narrows in proportion to its probability, so a bit that was expected costs almost nothing:
//
//     low                       low + ones   low + range
//      |-------------- 1 -----------|--- 0 ---|
//
// A leading byte that both ends share is *settled*, and is shifted out.
//
// A coder has several *lanes*, each of which codes a text of its own. Their numbers lie side by
// side, so that the compiler can turn a loop over the lanes into vector instructions.
#pragma once

#include <array>

#include "game/board.hpp"
#include "system/file.hpp"

namespace merels::compact {

// The probability that the bit is 1, times 65536. A 1 that is certain leaves a coder as it is.
using Probability = int;
inline constexpr Probability certainty = 1 << 16;

template <int lanes>
class Intervals {
 public:
  Intervals() { range_.fill(0xFFFFFFFF); }

  [[nodiscard]] std::uint32_t low(int lane) const { return low_[lane]; }

  // This is range * probability / 65536. Vectors are quicker with two products of 32 bits.
  [[nodiscard]] std::uint32_t ones(int lane, Probability probability) const {
    const auto factor = static_cast<std::uint32_t>(probability);
    if (lanes == 1) return std::uint64_t{range_[lane]} * factor >> 16;
    return (range_[lane] >> 16) * factor + ((range_[lane] & 0xFFFF) * factor >> 16);
  }

  // Keeps the part that belongs to `bit`. Vectors cannot branch, so they use a mask.
  void narrow(int lane, std::uint32_t ones, int bit) {
    if (lanes == 1 && bit != 0) {
      range_[lane] = ones;
      return;
    }
    const std::uint32_t if_zero = bit - 1;
    low_[lane] += (ones + 1) & if_zero;
    range_[lane] = ((range_[lane] - ones - 1) & if_zero) | (ones & ~if_zero);
  }

  // Calls visit(lane, byte) for each byte that is settled, and shifts it out.
  template <class Visit>
  void shift_settled(const Visit& visit) {
    static_assert(lanes <= 32);
    std::uint32_t some = 0;
    for (int lane = 0; lane < lanes; ++lane) some |= (settled(lane) ? 1U : 0U) << lane;
    if (some == 0) [[likely]]
      return;
    for (const int lane : Members<int>(lanes == 1 ? 1 : some)) {
      do {
        visit(lane, static_cast<std::uint8_t>(low_[lane] >> 24));
        low_[lane] <<= 8;
        range_[lane] = range_[lane] << 8 | 0xFF;
      } while (settled(lane));
    }
  }

 private:
  [[nodiscard]] bool settled(int lane) const {
    return (low_[lane] ^ (low_[lane] + range_[lane])) >> 24 == 0;
  }

  std::array<std::uint32_t, lanes> low_ = {};
  std::array<std::uint32_t, lanes> range_ = {};
};

// Call settle() before any lane codes its next bit.
template <int lanes>
class RangeEncoder {
 public:
  // Each lane appends to one of `texts`. A lane without a text must stay idle.
  explicit RangeEncoder(std::span<Bytes* const> texts) : texts_(texts) {}

  int code(int lane, Probability probability, int bit) {
    intervals_.narrow(lane, intervals_.ones(lane, probability), bit);
    return bit;
  }

  void settle() {
    intervals_.shift_settled([&](int lane, std::uint8_t byte) { texts_[lane]->push_back(byte); });
  }

  // Ends each text with one byte that, followed by the zeros that a decoder supplies, lies within
  // the interval.
  void finish() const {
    for (int lane = 0; lane < std::min<int>(lanes, texts_.size()); ++lane) {
      texts_[lane]->push_back(static_cast<std::uint8_t>((intervals_.low(lane) >> 24) + 1));
    }
  }

 private:
  Intervals<lanes> intervals_;
  std::span<Bytes* const> texts_;
};

// Reads zeros after the last byte of a text, so that any input decodes to some bits.
template <int lanes>
class RangeDecoder {
 public:
  explicit RangeDecoder(const std::array<ByteSpan, lanes>& texts) : rest_(texts) {
    for (int lane = 0; lane < lanes; ++lane) {
      for (int i = 0; i < 4; ++i) take_byte(lane);
    }
  }

  // The last argument lets one loop both encode and decode.
  int code(int lane, Probability probability, int /*unknown*/) {
    const std::uint32_t ones = intervals_.ones(lane, probability);
    const int bit = points_[lane] <= ones ? 1 : 0;
    points_[lane] -= (ones + 1) & (bit - 1U);
    intervals_.narrow(lane, ones, bit);
    return bit;
  }

  void settle() {
    intervals_.shift_settled([&](int lane, std::uint8_t /*known*/) { take_byte(lane); });
  }

 private:
  void take_byte(int lane) {
    points_[lane] <<= 8;
    if (rest_[lane].empty()) return;
    points_[lane] |= rest_[lane].front();
    rest_[lane] = rest_[lane].subspan(1);
  }

  Intervals<lanes> intervals_;
  std::array<std::uint32_t, lanes> points_ = {};  // counted from the low end
  std::array<ByteSpan, lanes> rest_;
};

}  // namespace merels::compact
