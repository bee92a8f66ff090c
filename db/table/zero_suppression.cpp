#include "db/table/zero_suppression.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "game/board.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

using Word = std::uint64_t;

Word word_at(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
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

// Rebuilds the mixed words from their masks and bytes. A spare word follows them, because
// restore_zeros() reads the next word whether or not it needs it.
std::vector<Word> mixed_words(ByteSpan masks, const std::uint8_t* bytes) {
  std::vector<Word> words(masks.size() + 1);
  for (std::size_t i = 0; i < masks.size(); ++i) {
    const Spread& spread = spreads[masks[i]];
    Word word = word_at(bytes) & spread.taken;
    for (int move = 0; move < 3; ++move) {
      const Word moving = word & spread.moving[move];
      word ^= moving ^ moving << (32 >> move);
    }
    words[i] = word;
    bytes += spread.size;
  }
  return words;
}

}  // namespace

SuppressionOutput suppress_zeros(ByteSpan groups, SuppressionOutput output) {
  MERELS_REQUIRE(groups.size() % group_size == 0);
  for (; !groups.empty(); groups = groups.subspan(group_size), ++output.kinds) {
    *output.kinds = 0;
    for (std::size_t i = 0; i < words_per_group; ++i) {
      Word word = word_at(&groups[i * sizeof(Word)]);
      if (std::popcount(word) > 32) {
        *output.kinds |= 1 << i;
        word = ~word;
      }
      if (word == 0) continue;
      *output.kinds |= 1 << (words_per_group + i);
      *output.masks = 0;
      for (int byte = 0; word != 0; ++byte, word >>= 8) {
        if ((word & 0xFF) == 0) continue;
        *output.masks |= 1 << byte;
        *output.bytes++ = static_cast<std::uint8_t>(word);
      }
      ++output.masks;
    }
  }
  return output;
}

Bytes restore_zeros(ByteSpan kinds, ByteSpan masks, const std::uint8_t* bytes) {
  const std::vector<Word> mixed = mixed_words(masks, bytes);
  const Word* next = mixed.data();
  Bytes groups(kinds.size() * group_size);
  std::uint8_t* out = groups.data();
  for (const Word kind : kinds) {
    // A branch would often be mispredicted. Negating a flag gives all zeros or all ones, so the AND
    // keeps the next word only if this one is mixed, and the XOR undoes an inversion.
    for (std::size_t i = 0; i < words_per_group; ++i, out += sizeof(Word)) {
      const Word is_mixed = kind >> (words_per_group + i) & 1;
      const Word word = (*next & -is_mixed) ^ -(kind >> i & 1);
      std::memcpy(out, &word, sizeof word);
      next += is_mixed;
    }
  }
  return groups;
}

}  // namespace merels
