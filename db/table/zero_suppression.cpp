#include "db/table/zero_suppression.hpp"

#include <array>
#include <cstring>

#include "game/board.hpp"
#include "system/fast_instructions.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

using Word = std::uint64_t;

Word word_at(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// A bit for each byte that is not zero. Adding 0x7F turns any low bit into the top bit (0x00 gives
// 0x7F, 0x02 gives 0x81), and the multiplication gathers the top bits into one byte.
constexpr std::uint8_t nonzero_bytes(Word word) {
  constexpr Word low_bits = 0x7F7F7F7F7F7F7F7F;
  const Word top_bits = (((word & low_bits) + low_bits) | word) & ~low_bits;
  return static_cast<std::uint8_t>((top_bits >> 7) * 0x0102040810204080 >> 56);
}

// Says how to spread the stored bytes of a word to the positions that its mask names. Each byte
// shifts by four, two and one positions, or stays, in that order. For the mask 0b00010010:
//
//     a b . . . . . .   by two   a . . b . . . .   by one   . a . . b . . .
struct Spread {
  Word size = 0;                    // the number of stored bytes
  Word taken = 0;                   // selects them from the input
  std::array<Word, 3> moving = {};  // selects the bytes that take part in each shift
};

constexpr std::array<Spread, 256> spreads = [] {
  std::array<Spread, 256> table = {};
  for (Points mask = 0; mask < table.size(); ++mask) {
    for (const Point to : Each(mask)) {
      auto at = static_cast<int>(table[mask].size++);
      table[mask].taken |= Word{0xFF} << 8 * at;
      for (int move = 0; move < 3; ++move) {
        if (to - at < 4 >> move) continue;
        table[mask].moving[move] |= Word{0xFF} << 8 * at;
        at += 4 >> move;
      }
    }
  }
  return table;
}();

// What a byte of kinds says of its group. For 0b1010'0001, the words are all ones, zeros, zeros and
// zeros, before words 1 and 3 get their stored bytes.
struct GroupKind {
  std::array<Word, words_per_group> uniform = {};
  std::array<std::uint32_t, words_per_group> mixed = {};  // the byte offsets of the mixed words
  std::size_t mixed_count = 0;
};

constexpr std::array<GroupKind, 256> group_kinds = [] {
  std::array<GroupKind, 256> table = {};
  for (std::size_t kind = 0; kind < table.size(); ++kind) {
    for (std::uint32_t i = 0; i < words_per_group; ++i) {
      table[kind].uniform[i] = (kind >> i & 1) != 0 ? ~Word{0} : 0;
      if ((kind >> (words_per_group + i) & 1) == 0) continue;
      table[kind].mixed[table[kind].mixed_count++] = i * sizeof(Word);
    }
  }
  return table;
}();

}  // namespace

SuppressionOutput suppress_zeros(ByteSpan groups, SuppressionOutput output) {
  MERELS_REQUIRE(groups.size() % group_size == 0);
  // To avoid branches, what is left out is written too, but the output does not advance past it.
  return with_fast_instructions([groups, output] {
    auto [kinds, masks, bytes] = output;
    for (std::size_t at = 0; at < groups.size(); at += group_size) {
      unsigned kind = 0;
      for (std::size_t i = 0; i < words_per_group; ++i) {
        const Word given = word_at(&groups[at + i * sizeof(Word)]);
        const Word inverted = count_bits(given) > 32 ? 1 : 0;
        Word word = given ^ -inverted;
        const std::uint8_t mask = nonzero_bytes(word);
        const unsigned mixed = mask != 0 ? 1 : 0;
        kind |= (inverted | mixed << words_per_group) << i;
        *masks = mask;
        masks += mixed;
        const Spread& spread = spreads[mask];
        for (int move = 2; move >= 0; --move) {
          const Word moved = word >> (32 >> move) & spread.moving[move];
          word -= moved * ((Word{1} << (32 >> move)) - 1);
        }
        std::memcpy(bytes, &word, sizeof word);
        bytes += spread.size;
      }
      *kinds++ = static_cast<std::uint8_t>(kind);
    }
    return SuppressionOutput{kinds, masks, bytes};
  });
}

Bytes restore_zeros(ByteSpan kinds, ByteSpan masks, const std::uint8_t* bytes) {
  Bytes groups(kinds.size() * group_size);
  std::uint8_t* const out = groups.data();
  // To avoid a branch, each group lists four words, and the next overwrites those that are spare.
  std::vector<std::uint32_t> offsets(masks.size() + words_per_group);
  std::uint32_t* next = offsets.data();
  for (std::uint32_t start = 0; const std::uint8_t byte : kinds) {
    const GroupKind& kind = group_kinds[byte];
    std::memcpy(out + start, kind.uniform.data(), group_size);
    for (std::size_t i = 0; i < words_per_group; ++i) next[i] = start + kind.mixed[i];
    next += kind.mixed_count;
    start += group_size;
  }
  next = offsets.data();
  for (const std::uint8_t mask : masks) {
    const Spread& spread = spreads[mask];
    Word word = word_at(bytes) & spread.taken;
    // Adding 255 times a byte to its word moves that byte up by one position.
    for (int move = 0; move < 3; ++move) {
      word += (word & spread.moving[move]) * ((Word{1} << (32 >> move)) - 1);
    }
    word ^= word_at(out + *next);
    std::memcpy(out + *next++, &word, sizeof word);
    bytes += spread.size;
  }
  return groups;
}

}  // namespace merels
