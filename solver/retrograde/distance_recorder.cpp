#include "solver/retrograde/distance_recorder.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "system/error.hpp"

namespace merels {

void DtwRecorder::begin(int iteration) {
  const int moves = (iteration + 1) / 2;
  if (moves >= unwinnable) refuse(too_long_for_dtw, Remedy::use_dtc);
  byte_ = static_cast<std::uint8_t>(moves ^ distance_flip(mover_));
}

void DtwRecorder::note(MatrixId matrix, std::span<const std::uint8_t> bits) {
  kernels_.bytes.masked_store(bits, byte_, distances_.tiles(matrix).data);
  distances_.set_uniformity(matrix, Uniformity::mixed);
}

void DtwRecorder::note(std::span<const Cell> cells) {
  constexpr std::size_t cells_ahead = 24;  // about as many misses as a core can have under way
  for (std::size_t i = 0; i < cells.size(); ++i) {
    __builtin_prefetch(&distances_.byte(cells[std::min(i + cells_ahead, cells.size() - 1)]));
    const Cell cell = cells[i];
    distances_.layout().for_each_copy(cell, [&](Cell copy) { distances_.byte(copy) = byte_; });
    distances_.set_uniformity(cell.matrix, Uniformity::mixed);
  }
}

void DtcCounter::begin(int iteration) {
  iteration_ = iteration;
  lowest_matrix_ = layout_.matrix_count();
}

void DtcCounter::note(MatrixId matrix, std::span<const std::uint8_t> bits) {
  const Layout::Extent& extent = layout_.extent(matrix);
  const ConstTiles tiles = {bits.data(), extent.bands, extent.stride};
  // Only the lowest matrix of an iteration can hold the example, so most need not be searched.
  // Those pass a cell beyond their last row, which is never the lowest.
  const bool may_be_lowest = matrix <= lowest_matrix_.load(std::memory_order_relaxed);
  add(context_.counter().count_bits(layout_.matrix(matrix), tiles),
      may_be_lowest ? first_cell(matrix, tiles) : Cell{matrix, layout_.matrix(matrix).rows, 0});
}

// The first cell is the lowest bit of one of the tiles in the first band that has any.
Cell DtcCounter::first_cell(MatrixId matrix, ConstTiles tiles) const {
  std::optional<Cell> first;
  for (int band = 0; !first; ++band) {
    const std::span<const std::uint8_t> bits(tiles.band(band), tiles.stride);
    for (const auto& [tile, cells] :
         context_.kernels().bits.list_tiles(bits, context_.tile_list())) {
      const TileBits lowest = {static_cast<std::uint16_t>(band * tiles.stride / tile_size + tile),
                               cells & -cells};
      layout_.for_each_cell(matrix, {&lowest, 1},
                            [&](Cell cell) { first = std::min(cell, first.value_or(cell)); });
    }
  }
  return *first;
}

void DtcCounter::note(std::span<const Cell> cells) {
  if (cells.empty()) return;
  BurnsideSum count;
  for (const Cell cell : cells)
    count += context_.counter().count_cell(layout_.matrix(cell.matrix), cell);
  add(count, *std::min_element(cells.begin(), cells.end()));
}

Summary DtcCounter::summary() const {
  Summary summary;
  for (const BurnsideSum& sum : counts_)
    summary.counts.push_back(sum.count(layout_.index().board()));
  if (!counts_.empty()) summary.example = layout_.index().stones(example_);
  return summary;
}

// The example is the lowest cell at the longest distance, so it does not depend on the threads.
void DtcCounter::add(BurnsideSum count, Cell first) {
  const std::scoped_lock lock(mutex_);
  const bool first_of_iteration = counts_.size() <= static_cast<std::size_t>(iteration_);
  example_ = first_of_iteration ? first : std::min(example_, first);
  lowest_matrix_.store(example_.matrix, std::memory_order_relaxed);
  counts_.resize(iteration_ + 1);
  counts_.back() += count;
}

DtcRecorder::DtcRecorder(SolverContext& context, const Layout& layout, Role mover,
                         SharedPlane reachable)
    : kernels_(context.kernels().bits),
      reachable_(std::move(reachable)),
      all_(context, layout),
      among_reachable_(context, layout) {
  if (mover == defender) losses_.emplace(context, layout);
}

void DtcRecorder::begin(int iteration) {
  iteration_ = iteration;
  all_.begin(iteration);
  among_reachable_.begin(iteration);
}

void DtcRecorder::note(MatrixId matrix, std::span<const std::uint8_t> bits) {
  if (losses_) losses_->add(iteration_, matrix, bits);
  all_.note(matrix, bits);
  if (!reachable_ || reachable_->uniformity(matrix) == Uniformity::zeros) return;
  if (reachable_->uniformity(matrix) == Uniformity::ones)
    return among_reachable_.note(matrix, bits);
  std::vector<std::uint8_t> masked(bits.begin(), bits.end());
  if (kernels_.mask_and_count(masked, reachable_->bits(matrix).data(), 0) > 0) {
    among_reachable_.note(matrix, masked);
  }
}

void DtcRecorder::note(std::span<const Cell> cells) {
  if (cells.empty()) return;
  if (losses_) losses_->add(iteration_, cells);
  all_.note(cells);
  if (!reachable_) return;
  std::vector<Cell> masked(cells.begin(), cells.end());
  std::erase_if(masked,
                [&](Cell cell) { return !reachable_->test(reachable_->layout().bit(cell)); });
  among_reachable_.note(masked);
}

}  // namespace merels
