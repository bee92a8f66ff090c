// A set of slots within one outcome block, which is the unit of work when a table is scanned.
#pragma once

#include <algorithm>
#include <span>

#include "db/index/index.hpp"
#include "db/table/table_scan.hpp"

namespace merels {

inline bool any_bit(ByteSpan bits) {
  unsigned any = 0;  // A loop without an early exit is vectorised.
  for (const std::uint8_t byte : bits) any |= byte;
  return any != 0;
}

inline std::size_t blocks_in(const Index& index) {
  return (index.size() + TableScan::block_size - 1) / TableScan::block_size;
}

// Slot first_slot + s is a member if bit s % 8 of byte s / 8 is set, as in an outcome block.
struct SlotSet {
  Slot first_slot = 0;
  Bytes bits = {};

  static SlotSet whole_block(const Index& index, std::size_t block) {
    const Slot first = block * TableScan::block_size;
    return {first, Bytes(std::min(TableScan::block_size, index.size() - first) / 8, 0xFF)};
  }

  [[nodiscard]] std::size_t block() const { return first_slot / TableScan::block_size; }
  [[nodiscard]] Slot end_slot() const { return first_slot + 8 * bits.size(); }
  [[nodiscard]] bool empty() const { return !any_bit(bits); }

  // Appends the members in ascending order.
  void append_to(std::vector<Slot>& slots) const {
    for (std::size_t byte = 0; byte < bits.size(); ++byte) {
      for (const int bit : Members<int>(bits[byte])) slots.push_back(first_slot + 8 * byte + bit);
    }
  }

  // Calls visit(first, bytes) for each row of a matrix, or the part of one, that lies in the block.
  // `first` is the cell of the lowest bit. Each byte holds the eight images of one inner orbit.
  template <class Visit>
  void for_each_row(const Index& index, const Visit& visit) {
    for (Slot slot = first_slot; slot < end_slot();) {
      Cell cell = index.cell(slot);
      const Matrix& matrix = index.matrices()[cell.matrix];
      const std::span<const std::uint16_t> rows = Index::stored_rows(matrix);
      for (const Image row : rows.subspan((slot - matrix.first_slot) / matrix.columns)) {
        const Slot length = std::min<Slot>(matrix.columns - cell.column, end_slot() - slot);
        if (length == 0) break;
        cell.row = row;
        visit(cell, std::span(bits).subspan((slot - first_slot) / 8, length / 8));
        slot += length;
        cell.column = 0;
      }
    }
  }
};

}  // namespace merels
