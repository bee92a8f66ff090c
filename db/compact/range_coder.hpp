// Binary arithmetic coding. The bytes, read as a fraction, name a point in an interval that each
// bit narrows in proportion to its probability, so a bit that was expected costs almost nothing:
//
//     low                        middle      high
//      |-------------- 1 -----------|--- 0 ---|
//
// A leading byte that `low` and `high` share is settled, and is shifted out.
#pragma once

#include <utility>

#include "system/file.hpp"

namespace merels::compact {

// The probability that the bit is 1, times 65536. It lies between 1 and 65535.
using Probability = int;
inline constexpr Probability certainty = 1 << 16;

class Interval {
 public:
  [[nodiscard]] std::uint32_t low() const { return low_; }

  [[nodiscard]] std::uint32_t middle(Probability probability) const {
    return low_ + static_cast<std::uint32_t>(std::uint64_t{high_ - low_} * probability >> 16);
  }

  // Keeps the part that belongs to `bit`. A branch here would often be mispredicted.
  void narrow(std::uint32_t middle, bool bit) {
    const std::uint32_t if_one = 0U - static_cast<std::uint32_t>(bit);
    high_ = (middle & if_one) | (high_ & ~if_one);
    low_ = (low_ & if_one) | ((middle + 1) & ~if_one);
  }

  [[nodiscard]] bool byte_settled() const { return (low_ ^ high_) >> 24 == 0; }

  std::uint8_t shift() {
    const auto byte = static_cast<std::uint8_t>(low_ >> 24);
    low_ <<= 8;
    high_ = high_ << 8 | 0xFF;
    return byte;
  }

 private:
  std::uint32_t low_ = 0;
  std::uint32_t high_ = 0xFFFFFFFF;
};

class RangeEncoder {
 public:
  bool code(Probability probability, bool bit) {
    interval_.narrow(interval_.middle(probability), bit);
    while (interval_.byte_settled()) bytes_.push_back(interval_.shift());
    return bit;
  }

  // Ends with one byte that, followed by the zeros that a decoder supplies, lies within the
  // interval.
  Bytes finish() && {
    bytes_.push_back(static_cast<std::uint8_t>((interval_.low() >> 24) + 1));
    return std::move(bytes_);
  }

 private:
  Interval interval_;
  Bytes bytes_;
};

// Reads zeros after the last byte, so that any input decodes to some bits.
class RangeDecoder {
 public:
  explicit RangeDecoder(ByteSpan bytes) : rest_(bytes) {
    for (int i = 0; i < 4; ++i) take_byte();
  }

  // The second argument lets one loop both encode and decode.
  bool code(Probability probability, bool /*unknown*/) {
    const std::uint32_t middle = interval_.middle(probability);
    const bool bit = point_ <= middle;
    interval_.narrow(middle, bit);
    for (; interval_.byte_settled(); interval_.shift()) take_byte();
    return bit;
  }

 private:
  void take_byte() {
    point_ <<= 8;
    if (rest_.empty()) return;
    point_ |= rest_.front();
    rest_ = rest_.subspan(1);
  }

  ByteSpan rest_;
  Interval interval_;
  std::uint32_t point_ = 0;
};

}  // namespace merels::compact
