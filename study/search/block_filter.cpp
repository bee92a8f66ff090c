#include "study/search/block_filter.hpp"

#include <algorithm>

#include "db/compact/compact_store.hpp"
#include "db/table/folder_store.hpp"
#include "system/per_thread.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

// Clears the marks whose distance is outside the range. `distances` has one for each mark.
void unmark_outside(const DistanceRange& range, const Distances& distances,
                    std::span<std::uint8_t> marks) {
  // Long distances are rare, so most blocks need no walk through their marks.
  std::uint16_t longest = 0;
  for (const std::uint16_t plies : distances) longest = std::max(longest, plies);
  if (longest < range.least) return std::fill(marks.begin(), marks.end(), 0);
  if (range.least == 0 && longest <= range.most) return;

  // The end of the inner loop is hard to predict, so it takes four bytes at a time.
  auto plies = distances.begin();
  for (std::size_t first = 0; first < marks.size(); first += 4) {
    const auto bytes = marks.subspan(first, std::min<std::size_t>(4, marks.size() - first));
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) word |= std::uint32_t{bytes[i]} << 8 * i;
    for (const int bit : Members<int>(word)) word ^= (range.contains(*plies++) ? 0U : 1U) << bit;
    for (std::size_t i = 0; i < bytes.size(); ++i)
      bytes[i] = static_cast<std::uint8_t>(word >> 8 * i);
  }
}

}  // namespace

bool BlockFilter::can_read(const Store& store, const TableId& outcomes) {
  return store.depth(outcomes) == 0;
}

BlockFilter::BlockFilter(const Store& store, const TableId& outcomes, bool marked,
                         const std::optional<DistanceRange>& distance)
    : marked_(marked), distance_(distance) {
  MERELS_REQUIRE(can_read(store, outcomes) && (!distance || outcomes.mover == defender));
  const TableId distances = {outcomes.subspace, defender,
                             distance ? distance->metric : Metric::outcome};
  if (store.is_compact()) {
    const auto& file = dynamic_cast<const compact::CompactStore&>(store);
    outcome_patches_ = &file.table(outcomes);
    if (distance) distance_patches_ = &file.table(distances);
  } else {
    const Folder& folder = dynamic_cast<const FolderStore&>(store).folder();
    outcomes_ = folder.open(outcomes);
    if (distance) distances_ = folder.open(distances);
  }
}

void BlockFilter::apply(SlotSet& slots) const {
  if (slots.empty()) return;
  const Bytes marks = outcomes_ ? marks_from_blocks(slots) : marks_from_patches(slots);
  const std::uint8_t flip = marked_ ? 0 : 0xFF;
  std::transform(marks.begin(), marks.end(), slots.bits.begin(), slots.bits.begin(),
                 [flip](std::uint8_t mark, std::uint8_t bits) { return bits & (mark ^ flip); });
}

// The marks of the block, which need be right only for the members of `slots`.
Bytes BlockFilter::marks_from_blocks(const SlotSet& slots) const {
  auto& decoder = per_thread<BlockDecoder>();
  Bytes marks = outcomes_.value().read_bits(slots.block(), decoder);
  if (!distances_ || !distance_) return marks;

  constexpr Slot part_slots = slots_per_block(Metric::dtc);
  for (Slot first = slots.first_slot; first < slots.end_slot(); first += part_slots) {
    const std::size_t offset = (first - slots.first_slot) / 8;
    const std::size_t length = std::min(part_slots, slots.end_slot() - first) / 8;
    if (!any_bit(ByteSpan(slots.bits).subspan(offset, length))) continue;
    const std::span<std::uint8_t> part = std::span(marks).subspan(offset, length);
    unmark_outside(*distance_, distances_->read_distances(first / part_slots, part, decoder), part);
  }
  return marks;
}

Bytes BlockFilter::marks_from_patches(const SlotSet& slots) const {
  const compact::Patches& patches = outcome_patches_->patches();
  const Index& index = patches.index();
  const std::uint32_t first = patches.of_matrix(index.cell(slots.first_slot).matrix).first;
  const std::uint32_t end = patches.of_matrix(index.cell(slots.end_slot() - 1).matrix).second;
  Bytes marks(slots.bits.size());
  for (std::uint32_t patch = first; patch < end; ++patch) add_patch(patch, slots, marks);
  return marks;
}

// Copies a patch's marks to their slots. It is not decoded if its rows hold no member of `slots`.
void BlockFilter::add_patch(std::uint32_t number, const SlotSet& slots, Bytes& marks) const {
  const compact::Patch patch = outcome_patches_->patches()[number];
  const auto row_start = [&](Image row) {
    return outcome_patches_->patches().index().slot(Cell{patch.matrix_number, row, 0});
  };
  const Slot first = std::max(row_start(patch.rows.front()), slots.first_slot);
  const Slot end = std::min(row_start(patch.rows.back()) + patch.matrix.columns, slots.end_slot());
  if (first >= end ||
      !any_bit(ByteSpan(slots.bits).subspan((first - slots.first_slot) / 8, (end - first) / 8))) {
    return;
  }

  const compact::Marks rows = outcome_patches_->marks(number);
  const Distances distances = distance_ ? distance_patches_->distances(number, rows) : Distances();
  auto plies = distances.begin();
  for (std::size_t row = 0; row < patch.rows.size(); ++row) {
    const Slot start = row_start(patch.rows[row]);
    for (std::uint64_t rest = rows[row]; rest != 0; rest &= rest - 1) {
      const Slot slot = start + patch.columns[std::countr_zero(rest)];
      if (distance_ && !distance_->contains(*plies++)) continue;
      if (first <= slot && slot < end) marks[(slot - slots.first_slot) / 8] |= 1U << slot % 8;
    }
  }
}

}  // namespace merels
