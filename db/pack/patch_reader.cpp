#include "db/pack/patch_reader.hpp"

#include <cstring>

#include "system/fast_instructions.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

constexpr std::size_t words_per_block = TableScan::block_size / 64;

// Columns of a patch that are neighbours in the matrix too. The columns 8, 9, 10, 11, 16 and 17
// make two runs: 4 columns from column 8 at place 0, and 2 from column 16 at place 4.
struct ColumnRun {
  int column = 0;
  int place = 0;
  std::uint64_t mask = 0;  // a bit for each of its columns
};

std::span<const ColumnRun> list_runs(compact::ImageList columns,
                                     compact::PatchLine<ColumnRun>& runs) {
  std::size_t size = 0;
  for (int place = 0; place < std::ssize(columns); ++place) {
    if (place == 0 || columns[place] != columns[place - 1] + 1) {
      runs[size++] = {columns[place], place};
    }
    runs[size - 1].mask = 2 * runs[size - 1].mask + 1;
  }
  return std::span(runs).first(size);
}

}  // namespace

compact::PatchValues PatchReader::read(std::uint32_t number) {
  compact::PatchValues values = {patches_[number]};
  const compact::Patch& patch = values.patch;
  const Slot first = patches_.index().slot({patch.matrix_number, patch.rows.front(), 0});
  hold(first, first + patch.rows.size() * patch.matrix.columns);

  compact::PatchLine<ColumnRun> room;
  const std::span<const ColumnRun> runs = list_runs(patch.columns, room);
  // A copy of a fixed length is quickest, so each run is copied as if it were a whole row of marks.
  std::array<std::uint16_t, (compact::patch_side + 1) * compact::patch_side> plies;
  std::uint16_t* next = plies.data();
  with_fast_instructions([&] {
    Slot start = first - first_block_ * TableScan::block_size;
    for (std::size_t row = 0; row < patch.rows.size(); ++row, start += patch.matrix.columns) {
      for (const ColumnRun& run : runs) {
        const std::uint64_t marks = marks_from(start + run.column) & run.mask;
        values.marks[row] |= marks << run.place;
        if (ranks_.back() == 0) continue;
        std::memcpy(next, &plies_[marks_before(start + run.column)],
                    compact::patch_side * sizeof *next);
        next += count_bits(marks);
      }
    }
  });
  values.plies.assign(plies.data(), next);
  return values;
}

// Drops the blocks before slot `first`, and adds those up to `end`. The lists get some padding.
void PatchReader::hold(Slot first, Slot end) {
  const std::size_t from = first / TableScan::block_size;
  MERELS_REQUIRE(from >= first_block_);
  if (end <= end_block_ * TableScan::block_size) return;
  const std::size_t dropped = (std::min(from, end_block_) - first_block_) * words_per_block;
  marks_.resize((end_block_ - first_block_) * words_per_block);
  marks_.erase(marks_.begin(), marks_.begin() + dropped);
  plies_.resize(ranks_.back());
  if (!plies_.empty()) plies_.erase(plies_.begin(), plies_.begin() + ranks_[dropped]);

  first_block_ = from;
  for (end_block_ = std::max(from, end_block_); end_block_ * TableScan::block_size < end;) {
    const DecodedBlock block = table_.read(end_block_++, decoder_);
    marks_.resize(marks_.size() + words_per_block);
    std::memcpy(&marks_[marks_.size() - words_per_block], block.marks.data(), block.marks.size());
    plies_.insert(plies_.end(), block.distances.begin(), block.distances.end());
  }
  marks_.push_back(0);
  ranks_.assign(1, 0);
  if (plies_.empty()) return;
  ranks_.resize(marks_.size() + 1);
  with_fast_instructions([&] {
    for (std::size_t i = 0; i < marks_.size(); ++i)
      ranks_[i + 1] = ranks_[i] + count_bits(marks_[i]);
  });
  plies_.resize(plies_.size() + compact::patch_side);
}

// Only the lowest 57 bits are sure to be marks.
std::uint64_t PatchReader::marks_from(Slot offset) const {
  std::uint64_t word = 0;
  std::memcpy(&word, reinterpret_cast<const std::uint8_t*>(marks_.data()) + offset / 8,
              sizeof word);
  return word >> offset % 8;
}

std::size_t PatchReader::marks_before(Slot offset) const {
  const std::uint64_t below = (std::uint64_t{1} << offset % 64) - 1;
  return ranks_[offset / 64] + count_bits(marks_[offset / 64] & below);
}

}  // namespace merels
