#include "db/table/outcome_block.hpp"

#include <algorithm>

#include "system/fast_instructions.hpp"

namespace merels {

RankedBits::RankedBits(ByteSpan bytes, std::uint8_t flags)
    : words_(bytes.size() / 8 + 1),
      ranks_(words_.size()),
      flags_(flags * std::uint64_t{0x0101010101010101}) {
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(words_.data()));
  total_ = with_fast_instructions([&] {
    std::size_t total = 0;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      ranks_[word] = static_cast<std::uint16_t>(total);
      total += count_bits(words_[word] & flags_);
    }
    return total;
  });
}

ByteSpan RankedBits::bytes() const {
  return {reinterpret_cast<const std::uint8_t*>(words_.data()), 8 * words_.size()};
}

Bytes OutcomeBlock::restored(std::size_t first, std::size_t most) const {
  const std::size_t length = std::min(most, size - first);
  const std::size_t group = first / group_size;
  const std::size_t groups = (length + group_size - 1) / group_size;
  const std::size_t mask = kinds.rank(8 * group);
  const std::size_t mixed = kinds.rank(8 * (group + groups)) - mask;
  Bytes bits = restore_zeros(kinds.bytes().subspan(group, groups),
                             masks.bytes().subspan(mask, mixed), &bytes[masks.rank(8 * mask)]);
  bits.resize(length);
  return bits;
}

}  // namespace merels
