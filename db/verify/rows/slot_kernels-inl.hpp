// The kernels of row_kernels.hpp that turn marks into scores, and scores into counts. This file is
// included once for each instruction set, which is why its guard is toggled.
#if defined(MERELS_SLOT_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SLOT_KERNELS_INL
#undef MERELS_SLOT_KERNELS_INL
#else
#define MERELS_SLOT_KERNELS_INL
#endif

#include "db/verify/rows/row_kernels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::verification::HWY_NAMESPACE {

// Does the work of assign() for as many marks as fill whole vectors of `tag`, and returns the rest.
template <class Tag>
HWY_INLINE std::span<const std::uint8_t> assign_vectors(Tag tag,
                                                        std::span<const std::uint8_t> marks,
                                                        int marked, hn::TFromD<Tag>* scores) {
  constexpr std::size_t groups = hn::MaxLanes(Tag()) / 8;
  const auto value = hn::Set(tag, static_cast<hn::TFromD<Tag>>(marked));
  for (; marks.size() >= groups; marks = marks.subspan(groups), scores += 8 * groups) {
    std::array<std::uint8_t, 8> bits = {};  // Highway may read all eight.
    std::memcpy(bits.data(), marks.data(), groups);
    hn::StoreU(hn::IfThenElse(hn::LoadMaskBits(tag, bits.data()), value, hn::LoadU(tag, scores)),
               tag, scores);
  }
  return marks;
}

template <int slot_bits>
void assign(std::span<const std::uint8_t> marks, int marked, void* scores) {
  auto* const words = static_cast<Lane<slot_bits>*>(scores);
  const auto rest = assign_vectors(LaneTag<slot_bits>(), marks, marked, words);
  assign_vectors(hn::FixedTag<Lane<slot_bits>, 8>(), rest, marked,
                 words + 8 * (marks.size() - rest.size()));
}

// The low byte of `marked` is 0 or 0xFF.
inline void assign_bits(std::span<const std::uint8_t> marks, int marked, void* scores) {
  auto* to = static_cast<std::uint8_t*>(scores);
  for (const std::uint8_t bits : marks) {
    *to = (*to & ~bits) | (marked & bits);
    ++to;
  }
}

// A shuffle can write only zeros to the unmarked slots. So the scores are XORed with `unmarked`
// before it and again after it, which restores them and turns those zeros into `unmarked`.
template <int slot_bits>
void expand(std::span<const std::uint8_t> marks, const void* marked, int unmarked, void* scores) {
  using Word = Lane<slot_bits>;
  const hn::FixedTag<Word, 8> group;
  const hn::Repartition<std::uint8_t, decltype(group)> tag;
  const auto background = hn::BitCast(tag, hn::Set(group, static_cast<Word>(unmarked)));
  const auto* from = static_cast<const std::uint8_t*>(marked);
  auto* to = static_cast<std::uint8_t*>(scores);
  for (const std::uint8_t bits : marks) {
    const Expansion& expansion = expansions<sizeof(Word)>[bits];
    const auto spread = hn::TableLookupBytesOr0(hn::Xor(hn::LoadU(tag, from), background),
                                                hn::LoadU(tag, expansion.sources.data()));
    hn::StoreU(hn::Xor(spread, background), tag, to);
    from += expansion.bytes_taken;
    to += 8 * sizeof(Word);
  }
}

template <int slot_bits>
bool marks_nonzero(std::span<const std::uint8_t> marks, const void* scores) {
  const LaneTag<slot_bits> tag;
  constexpr std::size_t groups = hn::MaxLanes(tag) / 8;
  const auto* words = static_cast<const Lane<slot_bits>*>(scores);
  for (; marks.size() >= groups; marks = marks.subspan(groups), words += 8 * groups) {
    std::array<std::uint8_t, 8> bits;
    hn::StoreMaskBits(tag, hn::Ne(hn::LoadU(tag, words), hn::Zero(tag)), bits.data());
    if (std::memcmp(bits.data(), marks.data(), groups) != 0) return false;
  }
  for (std::size_t i = 0; i < 8 * marks.size(); ++i) {
    if ((marks[i / 8] >> i % 8 & 1) != (words[i] != 0 ? 1 : 0)) return false;
  }
  return true;
}

inline std::uint64_t count_in_rows(const std::uint8_t* first, int width, int rows,
                                   const std::uint8_t* mask) {
  std::uint64_t total = 0;
  for (int at = 0; at < width; at += 8) {
    std::uint64_t wanted = 0;
    std::memcpy(&wanted, mask + at, sizeof wanted);
    for (std::ptrdiff_t row = 0; row < rows; ++row) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, first + row * width + at, sizeof bits);
      total += __builtin_popcountll(bits & wanted);
    }
  }
  return total;
}

// Nearly all wins take an odd number of plies, and nearly all losses an even one. So the bins 1, 3
// ... 15 or 2, 4 ... 16 are counted a vector at a time, and the others one score at a time. Each
// further bin would slow every vector.
constexpr int vector_bins = 8;

template <int slot_bits>
void tally(Rows stored, int rows, const Tally& wanted) {
  using Word = Lane<slot_bits>;
  const LaneTag<slot_bits> tag;
  const auto flip = hn::Set(tag, static_cast<Word>(wanted.flip));
  const std::size_t lowest = wanted.flip != 0 ? 1 : 2;  // Only the scores of wins are flipped.
  const auto end = hn::Set(tag, static_cast<Word>(wanted.bins.size()));
  const Tally into = wanted;
  // A match gives bytes of 255, and subtracting 255 from a byte adds 1 to it.
  std::array<Vector, vector_bins> counters;
  std::array<std::uint64_t, vector_bins> low = {};
  const auto empty_counters = [&]() HWY_ATTR {
    for (int bin = 0; bin < vector_bins; ++bin) {
      const hn::Repartition<std::uint64_t, ByteTag> sums;
      low[bin] += hn::GetLane(hn::SumOfLanes(sums, hn::SumsOf8(counters[bin]))) / sizeof(Word);
      counters[bin] = hn::Zero(as_bytes);
    }
  };
  for (Vector& counter : counters) counter = hn::Zero(as_bytes);
  int counted = 0;
  for (int row = 0; row < rows; ++row, stored.first += stored.stride) {
    for (std::ptrdiff_t at = 0; at < stored.stride; at += vector_bytes) {
      // A column that does not count gets the highest bin of all.
      const auto bins = hn::Or(hn::Xor(hn::BitCast(tag, load(stored.first + at)), flip),
                               hn::Not(hn::BitCast(tag, load(into.columns + at))));
      const auto above = hn::Sub(bins, hn::Set(tag, static_cast<Word>(lowest)));
#pragma GCC unroll 8
      for (int bin = 0; bin < vector_bins; ++bin) {
        const auto matches =
            hn::VecFromMask(tag, hn::Eq(above, hn::Set(tag, static_cast<Word>(2 * bin))));
        counters[bin] = hn::Sub(counters[bin], hn::BitCast(as_bytes, matches));
      }
      if (++counted % 255 == 0) empty_counters();
      // The numbers 0, 2 ... 14 are those that have no bit outside 14, or 0b1110.
      const auto done = hn::Eq(hn::AndNot(hn::Set(tag, 2 * vector_bins - 2), above), hn::Zero(tag));
      std::uint64_t rest = 0;
      hn::StoreMaskBits(tag, hn::AndNot(done, hn::Lt(bins, end)),
                        reinterpret_cast<std::uint8_t*>(&rest));
      std::array<Word, hn::MaxLanes(tag)> lanes;
      hn::StoreU(bins, tag, lanes.data());
      for (; rest != 0; rest &= rest - 1) into.bins[lanes[__builtin_ctzll(rest)]] += into.weight;
    }
  }
  empty_counters();
  for (std::size_t bin = 0; bin < low.size() && lowest + 2 * bin < into.bins.size(); ++bin) {
    into.bins[lowest + 2 * bin] += low[bin] * into.weight;
  }
}

}  // namespace merels::verification::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
