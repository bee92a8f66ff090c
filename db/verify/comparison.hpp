// Compares a table with the scores that were derived for it.
#pragma once

#include <string>
#include <vector>

#include "db/verify/position_counts.hpp"
#include "db/verify/recomputation.hpp"

namespace merels::verification {

// The first few slots whose stored verdict is not the derived one.
template <class Lanes>
std::vector<Mismatch> find_mismatches(const Inventory& inventory, const TableId& id,
                                      const Plane<Lanes>& derived, int threads) {
  using Word = typename Lanes::Word;
  const TableScan table(inventory.folder(), id);
  const Scale<Lanes> scale = {id.mover};
  std::vector<BlockDecoder> decoders(threads);
  std::vector<std::vector<Word>> buffers(threads);
  std::vector<std::vector<Mismatch>> by_block(table.block_count());

  // Where win distances are not stored, a mark agrees with any win.
  const auto differ = [exact = id.has_blocks()](Word stored, Word implied) {
    return exact ? stored != implied : (stored == 0) != (implied == 0);
  };
  parallel_for(by_block.size(), threads, [&](std::size_t number, int thread) {
    const DecodedBlock block = table.read(number, decoders[thread]);
    std::vector<Word>& stored = buffers[thread];
    stored.resize(block.size() / Lanes::slots_per_word);
    scale.unpack(
        block, [](int plies) { return Verdict(plies); }, stored.data());
    const Word* implied = derived.from(block.first_slot);
    Word any = 0;
    for (std::size_t i = 0; i < stored.size(); ++i) any |= differ(stored[i], implied[i]) ? 1 : 0;
    if (any == 0) return;

    std::vector<Mismatch>& found = by_block[number];
    for (Slot i = 0; i < block.size() && found.size() < most_mismatches_per_table; ++i) {
      const Word has = Lanes::at(stored.data(), i);
      const Word should = Lanes::at(implied, i);
      if (!differ(has, should)) continue;
      found.push_back(mismatch(inventory.rules(), id, derived.index.stones(block.first_slot + i),
                               scale.verdict(has), scale.verdict(should)));
    }
  });

  std::vector<Mismatch> first;
  for (const std::vector<Mismatch>& found : by_block) {
    first.insert(first.end(), found.begin(), found.end());
  }
  first.resize(std::min(first.size(), most_mismatches_per_table));
  return first;
}

// Counts the positions of a plane by their distance. Keep one for each thread.
template <class Lanes>
class Tally {
 public:
  // Distances from `bins` on are not counted.
  Tally(Role mover, std::size_t bins) : scale_{mover}, positions_(bins + 1), repeats_(bins + 1) {}

  void add(const Plane<Lanes>& plane, const Matrix& matrix) {
    const ColumnSet distinct = distinct_columns(matrix);
    list_rows(matrix, rows_);
    for (const Row& row : rows_) {
      add_positions(plane.from(row.first_slot), matrix.columns / image_count, distinct, row.weight);
      list_symmetric_columns(matrix, row, columns_);
      for (const Image column : columns_) {
        repeats_[bin(plane.at(row.first_slot + column))] += row.weight;
      }
    }
  }

  // In sixteenths of a class, since only the sum over all threads is whole.
  [[nodiscard]] Count sixteenths(std::size_t plies) const {
    Count count;
    for (const std::uint64_t positions : positions_[plies]) count.positions += positions;
    count.classes = count.positions + repeats_[plies];
    return count;
  }

 private:
  using Word = typename Lanes::Word;

  [[nodiscard]] std::size_t bin(Word score) const {
    return std::min<std::size_t>(scale_.flip(score), repeats_.size() - 1);
  }

  void add_positions(const Word* scores, int groups, const ColumnSet& distinct,
                     std::uint64_t weight) {
    if constexpr (Lanes::slots_per_word == image_count) {
      ColumnSet marks = {};
      for (int i = 0; i < groups; ++i) marks[i] = ~scale_.flip(scores[i]) & distinct[i];
      positions_[0][0] += weight * count_marks(marks);
    } else {
      // A counter for each image keeps neighbours with one distance from waiting for each other.
      const Scale<Lanes> scale = scale_;
      const std::size_t last = repeats_.size() - 1;
      auto* const counters = positions_.data();
      for (int i = 0; i < groups; ++i, scores += image_count) {
        const auto counts = Lanes::spread(distinct[i]);
        for (Image image = 0; image < image_count; ++image) {
          counters[std::min<std::size_t>(scale.flip(scores[image]), last)][image] +=
              weight & counts[image];
        }
      }
    }
  }

  Scale<Lanes> scale_;
  std::vector<std::array<std::uint64_t, image_count>> positions_;
  std::vector<std::uint64_t> repeats_;
  std::vector<Row> rows_;
  std::vector<Image> columns_;
};

// What is wrong with a table's summary, or nothing. No distance in `derived` is above `longest`.
template <class Lanes>
std::string check_summary(const Folder& folder, const TableId& id, const Plane<Lanes>& derived,
                          int longest, int threads) {
  const std::size_t bins = longest + 1;
  std::vector<Tally<Lanes>> tallies(threads, Tally<Lanes>(id.mover, bins));
  const std::span<const Matrix> matrices = derived.index.matrices();
  parallel_for(matrices.size(), threads, [&](std::size_t number, int thread) {
    tallies[thread].add(derived, matrices[number]);
  });

  const Table table = folder.open(id);
  const Summary& summary = table.header().summary;
  const std::string name = table.file().path().string();
  std::optional<int> last;
  for (std::size_t plies = 0; plies < std::max(bins, summary.counts.size()); ++plies) {
    Count count;
    for (const Tally<Lanes>& tally : tallies)
      count += plies < bins ? tally.sixteenths(plies) : Count();
    count.classes /= board_symmetry_count;
    if (count != (plies < summary.counts.size() ? summary.counts[plies] : Count())) {
      return name + " has a wrong summary: there are " + std::to_string(count.positions) +
             " positions in " + std::to_string(count.classes) + " classes" +
             (id.metric == Metric::outcome ? "" : " at distance " + std::to_string(plies));
    }
    if (count.positions > 0) last = static_cast<int>(plies);
  }
  if (id.metric == Metric::outcome || !last) return {};
  const Stones& example = summary.example;
  const bool right =
      std::array{count(example[attacker]), count(example[defender])} == id.board_counts() &&
      Scale<Lanes>{id.mover}.verdict(derived.at(derived.index.slot(example))) == last;
  return right ? "" : name + " has a wrong summary: its example is not at the longest distance";
}

}  // namespace merels::verification
