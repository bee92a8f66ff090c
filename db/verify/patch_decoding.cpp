#include "db/verify/patch_decoding.hpp"

#include <bit>
#include <cstring>

#include "db/compact/bulk_codec.hpp"
#include "system/fast_instructions.hpp"

namespace merels::verification {
namespace {

using compact::PatchValues;

// Patches leave out the columns that repeat an earlier one. If the images 4 to 7 of an orbit equal
// its images 0 to 3, a patch has four marks for it, and 0b0010 stands for the byte 0b0010'0010.
// This gives those bytes, by the orbit's symmetries and the patch's marks.
const std::array<std::uint8_t, 256>& marks_of_all_images(const Orbit& orbit) {
  static const auto tables = [] {
    std::vector<std::array<std::uint8_t, 256>> all(256);
    for (const OrbitId number : NumbersBelow<OrbitId>(Rings::orbit_count)) {
      const Orbit& each = Rings::get().orbit(number);
      for (int marks = 0; marks < 256; ++marks) {
        for (int place = 0; const Symmetry image : EachSymmetry(each.distinct)) {
          if ((marks >> place++ & 1) != 0) all[each.symmetries][marks] |= each.equal_images[image];
        }
      }
    }
    return all;
  }();
  return tables[orbit.symmetries];
}

// Joins the patches that lie side by side in a matrix into its rows.
class RowJoiner {
 public:
  explicit RowJoiner(const Matrix& matrix) {
    for (Image column = 0; column < matrix.columns; column += image_count) {
      const Orbit& orbit = Rings::get().orbit(matrix.inner_material, column);
      orbits_[width_++] = {marks_of_all_images(orbit).data(), count(orbit.distinct)};
      for (const Symmetry image : all_symmetries) {
        originals_[column + image] = first_equal_image(orbit, column + image);
      }
    }
  }

  // Appends the rows of some patches, which together have all the columns.
  void add_rows(std::span<const PatchValues> patches, DecodedBlock& block) {
    std::vector<const std::uint16_t*> next;
    for (const PatchValues& values : patches) next.push_back(values.plies.data());
    const bool has_distances = std::ranges::any_of(
        patches, [](const PatchValues& values) { return !values.plies.empty(); });
    for (std::size_t row = 0; row < patches.front().patch.rows.size(); ++row) {
      block.marks.resize(block.marks.size() + width_);
      if (std::ranges::all_of(patches, [&](const auto& each) { return each.marks[row] == 0; }))
        continue;
      join_marks(patches, row);
      std::memcpy(&block.marks[block.marks.size() - width_], marks_.data(), width_);
      if (has_distances) join_distances(patches, row, next, block.distances);
    }
  }

 private:
  static constexpr int most_columns = image_count * Rings::widest_material;

  struct ColumnOrbit {
    const std::uint8_t* all_images = nullptr;
    int distinct = 0;
  };

  void join_marks(std::span<const PatchValues> patches, std::size_t row) {
    auto* const bytes = reinterpret_cast<std::uint8_t*>(marks_.data());
    std::uint64_t waiting = 0;
    int waiting_count = 0;
    auto next = patches.begin();
    for (int i = 0, width = width_; i < width; ++i) {
      const ColumnOrbit orbit = orbits_[i];
      if (waiting_count < orbit.distinct) {
        waiting |= next->marks[row] << waiting_count;
        waiting_count += static_cast<int>(next++->patch.columns.size());
      }
      bytes[i] = orbit.all_images[waiting & 0xFF];
      waiting >>= orbit.distinct;
      waiting_count -= orbit.distinct;
    }
  }

  // `next` points to each patch's first distance in this row, and is moved on to the next row.
  void join_distances(std::span<const PatchValues> patches, std::size_t row,
                      std::vector<const std::uint16_t*>& next, Distances& distances) const {
    std::array<std::uint16_t, most_columns> by_column;
    for (std::size_t i = 0; i < patches.size(); ++i) {
      const std::uint16_t* plies = next[i];
      for (std::uint64_t rest = patches[i].marks[row]; rest != 0; rest &= rest - 1) {
        by_column[patches[i].patch.columns[std::countr_zero(rest)]] = *plies++;
      }
      next[i] = plies;
    }
    std::array<std::uint16_t, most_columns> in_order;
    std::uint16_t* end = in_order.data();
    for (int word = 0; 8 * word < width_; ++word) {
      for (std::uint64_t rest = marks_[word]; rest != 0; rest &= rest - 1) {
        *end++ = by_column[originals_[64 * word + std::countr_zero(rest)]];
      }
    }
    distances.insert(distances.end(), in_order.data(), end);
  }

  int width_ = 0;  // in orbits
  std::array<ColumnOrbit, Rings::widest_material> orbits_ = {};
  std::array<std::uint16_t, most_columns> originals_ = {};  // the first column with the same ring
  std::array<std::uint64_t, (most_columns + 63) / 64> marks_ = {};  // of the current row
};

// `patches` must be those of whole matrices.
void join_patches(std::span<const PatchValues> patches, DecodedBlock& block) {
  while (!patches.empty()) {
    const compact::Patch first = patches.front().patch;
    const auto across =
        std::ranges::find_if(patches,
                             [&](const PatchValues& values) {
                               return values.patch.matrix_number != first.matrix_number ||
                                      values.patch.rows.front() != first.rows.front();
                             }) -
        patches.begin();
    RowJoiner joiner(first.matrix);
    for (; !patches.empty() && patches.front().patch.matrix_number == first.matrix_number;
         patches = patches.subspan(across)) {
      joiner.add_rows(patches.first(across), block);
    }
  }
}

}  // namespace

DecodedBlock decode_patches(const compact::CompactTable& outcomes,
                            const compact::CompactTable* distances, Slot first, Slot end) {
  const compact::Patches& patches = outcomes.patches();
  const MatrixId first_matrix = patches.index().cell(first).matrix;
  const std::uint32_t from = patches.of_matrix(first_matrix).first;
  const std::uint32_t to = patches.of_matrix(patches.index().cell(end - 1).matrix).second;
  std::vector<PatchValues> values(to - from);
  for (std::uint32_t i = 0; i < values.size(); ++i) values[i].patch = patches[from + i];
  decode_marks(outcomes.weights(), values, outcomes.texts(from, to));
  if (distances != nullptr) {
    decode_distances(distances->weights(), values, distances->texts(from, to));
  }
  DecodedBlock block = {first};
  with_fast_instructions([&] { join_patches(values, block); });

  // Whole matrices were decoded, so the ends are cut off.
  const std::size_t skipped = (first - patches.index().matrices()[first_matrix].first_slot) / 8;
  const auto keep = [](auto& list, std::size_t start, std::size_t size) {
    list.resize(start + size);
    list.erase(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(start));
  };
  const ByteSpan marks = block.marks;
  if (distances != nullptr) {
    keep(block.distances, count_marks(marks.first(skipped)),
         count_marks(marks.subspan(skipped, (end - first) / 8)));
  }
  keep(block.marks, skipped, (end - first) / 8);
  return block;
}

}  // namespace merels::verification
