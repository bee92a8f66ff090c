#include "solver/retrograde/loss_log.hpp"

#include <algorithm>
#include <utility>

namespace merels {
namespace {

// Most losses have this distance, so the lists leave them out.
constexpr int usual_distance = 2;

// These just fit one page of the pool.
constexpr std::size_t tiles_per_page = PagePool::page_size / sizeof(TileBits) - 64;

}  // namespace

void LossLog::add(int distance, MatrixId matrix, std::span<const std::uint8_t> bits) {
  if (distance == usual_distance) return;
  const auto tiles = context_.kernels().bits.list_tiles(bits, context_.tile_list());
  std::ranges::copy(tiles, add_room(distance, matrix, tiles.size()).begin());
}

void LossLog::add(int distance, std::span<const Cell> cells) {
  if (distance == usual_distance) return;
  const std::scoped_lock lock(mutex_);
  longest_ = std::max(longest_, distance);
  for (const Cell cell : cells) matrices_[cell.matrix].sparse.push_back({distance, cell});
}

// Returns a new list for the caller to fill, which needs no lock.
std::span<TileBits> LossLog::add_room(int distance, MatrixId matrix, std::size_t tiles) {
  const std::scoped_lock lock(mutex_);
  longest_ = std::max(longest_, distance);
  if (room_.size() < tiles) {
    pages_.push_back(context_.new_pages(tiles_per_page * sizeof(TileBits)));
    room_ = {reinterpret_cast<TileBits*>(pages_.back().data()), tiles_per_page};
  }
  const std::span<TileBits> list = std::exchange(room_, room_.subspan(tiles)).first(tiles);
  matrices_[matrix].dense.push_back({distance, list});
  return list;
}

LossLog::Digits::Digits(const LossLog& log, const Plane& lost, Digit digit)
    : log_(log), lost_(lost), digit_(digit), scratch_(std::make_unique<Scratch>()) {}

ConstTiles LossLog::Digits::tiles(MatrixId matrix) {
  const ConstTiles bits = lost_.tiles(matrix);
  const Tiles bytes = {scratch_->data(), bits.bands, 8 * bits.stride};
  if (std::exchange(in_scratch_, matrix) == matrix) return bytes.view();

  const ByteKernels& kernels = log_.context_.kernels().bytes;
  kernels.bytes_of_bits(lost_.bits(matrix), byte_of(usual_distance), bytes.data);
  for (const auto& [distance, tiles] : log_.matrices_[matrix].dense) {
    kernels.store_in_tiles(tiles, byte_of(distance), bytes.data);
  }
  for (const SparseLoss& loss : log_.matrices_[matrix].sparse) {
    const std::uint8_t byte = byte_of(loss.distance);
    layout().for_each_copy(loss.cell, [&](Cell at) { byte_cell(bytes, at.row, at.column) = byte; });
  }
  return bytes.view();
}

std::uint8_t LossLog::Digits::byte_of(int distance) const {
  const int value = digit_ == low_digit ? distance % unwinnable : distance / unwinnable;
  return static_cast<std::uint8_t>(value ^ distance_flip(defender));
}

}  // namespace merels
