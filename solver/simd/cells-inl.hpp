// The kernels that treat every cell of a matrix of bits alike. kernels.hpp says what each does.
// Highway includes this file once for each instruction set, hence the odd guard.
#if defined(MERELS_SIMD_CELLS) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SIMD_CELLS
#undef MERELS_SIMD_CELLS
#else
#define MERELS_SIMD_CELLS
#endif

#include "solver/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::HWY_NAMESPACE {

inline std::uint64_t count_bits(ConstTiles matrix, const ImageSet* rows, const ImageSet* columns) {
  std::array<std::uint64_t, Rings::widest_material> chosen;  // NOLINT(*-member-init): set below
  const int width = matrix.stride / tile_size;
  std::transform(columns, columns + width, chosen.begin(), inner_images_tile);
  Vector totals = every_tile(0);
  for (int band = 0; band < matrix.bands; ++band) {
    if (rows[band] == 0) continue;
    const Vector images = every_tile(outer_images_tile[rows[band]]);
    for (int i = 0; i < width; i += lanes) {
      const Vector cells = hn::And(images, hn::LoadU(VectorTag(), &chosen[i]));
      totals =
          hn::Add(totals, count_in_tiles(hn::And(cells, load(matrix.band(band) + tile_size * i))));
    }
  }
  return sum_of_tiles(totals);
}

inline std::uint64_t mask_and_count(std::span<std::uint8_t> bits, const std::uint8_t* among,
                                    std::uint8_t flip) {
  Vector totals = every_tile(0);
  for (std::size_t at = 0; at < bits.size(); at += vector_size) {
    const Vector kept = hn::And(load(&bits[at]), hn::Xor(load(among + at), every_byte(flip)));
    store(kept, &bits[at]);
    totals = hn::Add(totals, count_in_tiles(kept));
  }
  return sum_of_tiles(totals);
}

inline std::uint64_t extract_bits(std::span<std::uint8_t> bits, std::uint8_t* from) {
  Vector totals = every_tile(0);
  for (std::size_t at = 0; at < bits.size(); at += vector_size) {
    const Vector before = load(from + at);
    const Vector kept = hn::And(load(&bits[at]), before);
    store(kept, &bits[at]);
    store(hn::Xor(before, kept), from + at);
    totals = hn::Add(totals, count_in_tiles(kept));
  }
  return sum_of_tiles(totals);
}

inline void toggle_bits(std::uint8_t* target, std::span<const std::uint8_t> bits) {
  for (std::size_t at = 0; at < bits.size(); at += vector_size) {
    store(hn::Xor(load(target + at), load(bits.data() + at)), target + at);
  }
}

inline std::uint64_t toggle_tiles(std::uint8_t* target, std::span<const TileBits> tiles) {
  std::uint64_t count = 0;
  for (const auto& [tile, bits] : tiles) {
    const std::uint64_t toggled = tile_at(target + tile_size * tile) ^ bits;
    std::memcpy(target + tile_size * tile, &toggled, tile_size);
    count += hwy::PopCount(bits);
  }
  return count;
}

// Testing 64 tiles before looking at any of them leaves one unpredictable branch for all 64.
inline std::span<const TileBits> list_tiles(std::span<const std::uint8_t> bits, TileList& list) {
  const std::size_t tiles = bits.size() / tile_size;
  std::size_t count = 0;
  for (std::size_t first = 0; first < tiles; first += 64) {
    std::uint64_t found = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(64, tiles - first); i += lanes)
      found |= nonzero_tiles(load(&bits[tile_size * (first + i)])) << i;
    for (; found != 0; found &= found - 1) {
      const auto tile = static_cast<std::uint16_t>(first + std::countr_zero(found));
      list[count++] = {tile, tile_at(&bits[tile_size * tile])};
    }
  }
  return std::span(list).first(count);
}

#if HWY_TARGET == HWY_SCALAR

inline SuppressionOutput suppress_zeros_in_vectors(ByteSpan groups, SuppressionOutput output) {
  return suppress_zeros(groups, output);
}

#else

// db/table/zero_suppression.hpp has the picture. To avoid a branch, a uniform word is copied
// too, but the output pointers do not advance past it.
inline SuppressionOutput suppress_zeros_in_vectors(ByteSpan groups, SuppressionOutput output) {
  for (std::size_t group = 0; group < groups.size(); group += group_size) {
    std::array<std::uint8_t, group_size> words = {};
    std::uint64_t kinds = 0;
    std::uint64_t masks = 0;
    for (std::size_t word = 0; word < words_per_group; word += lanes) {
      Vector bits = load(&groups[group + tile_size * word]);
      const auto inverted = hn::Gt(count_in_tiles(bits), every_tile(32));
      bits = hn::Xor(bits, hn::VecFromMask(VectorTag(), inverted));
      store(bits, &words[tile_size * word]);
      kinds |= mask_bits(VectorTag(), inverted) << word;
      kinds |= nonzero_tiles(bits) << (words_per_group + word);
      masks |= mask_bits(ByteTag(), hn::Ne(as_bytes(bits), hn::Zero(ByteTag()))) << 8 * word;
    }
    *output.kinds++ = static_cast<std::uint8_t>(kinds);
    for (std::size_t word = 0; word < words_per_group; ++word) {
      const auto mask = static_cast<std::uint8_t>(masks >> 8 * word);
      *output.masks = mask;
      output.masks += mask != 0 ? 1 : 0;
    }
    output.bytes = copy_kept<group_size>(words.data(), masks, output.bytes);
  }
  return output;
}

#endif

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
