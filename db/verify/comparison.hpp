// Compares a table with the scores that were recomputed for it: first its values, then its summary.
#pragma once

#include <string>
#include <vector>

#include "db/verify/position_counts.hpp"
#include "db/verify/recomputation.hpp"

namespace merels::verification {

// Returns the first few slots whose stored verdict differs from the recomputed one.
template <class Format>
std::vector<Mismatch> find_mismatches(const TableCatalog& catalog, const TableId& id,
                                      const ScorePlane<Format>& recomputed, int threads) {
  using Word = typename Format::Word;
  const TableScan table = catalog.scan(id);
  const ScoreScale<Format> scale = {id.mover};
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
    stored.resize(block.size() / Format::slots_per_word);
    scale.unpack(
        block, [](int plies) { return Verdict(plies); }, stored.data());
    const Word* implied = recomputed.from(block.first_slot);
    Word any = 0;
    for (std::size_t i = 0; i < stored.size(); ++i) any |= differ(stored[i], implied[i]) ? 1 : 0;
    if (any == 0) return;

    std::vector<Mismatch>& found = by_block[number];
    for (Slot i = 0; i < block.size() && found.size() < most_mismatches_per_table; ++i) {
      const Word has = Format::at(stored.data(), i);
      const Word should = Format::at(implied, i);
      if (!differ(has, should)) continue;
      found.push_back(mismatch(catalog.rules(), id, recomputed.index.stones(block.first_slot + i),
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
template <class Format>
class DistanceCounter {
 public:
  // Distances of `bins` or more go into one extra bin, together with the unmarked positions.
  DistanceCounter(Role mover, std::size_t bins)
      : scale_{mover}, positions_(bins + 1), repeats_(bins + 1) {}

  void add(const ScorePlane<Format>& plane, const Matrix& matrix) {
    const ColumnSet distinct = distinct_columns(matrix);
    list_rows(matrix, rows_);
    for (const WeightedRow& row : rows_) {
      add_positions(plane.from(row.first_slot), matrix.columns / image_count, distinct, row.weight);
      list_symmetric_columns(matrix, row, columns_);
      for (const Image column : columns_) {
        repeats_[bin(plane.at(row.first_slot + column))] += row.weight;
      }
    }
  }

  // The classes are returned times 16, since only their sum over all threads is divisible by 16.
  [[nodiscard]] Count sixteenths(std::size_t plies) const {
    Count count;
    for (const std::uint64_t positions : positions_[plies]) count.positions += positions;
    count.classes = count.positions + repeats_[plies];
    return count;
  }

 private:
  using Word = typename Format::Word;

  [[nodiscard]] std::size_t bin(Word score) const {
    return std::min<std::size_t>(scale_.flip(score), repeats_.size() - 1);
  }

  void add_positions(const Word* scores, int groups, const ColumnSet& distinct,
                     std::uint64_t weight) {
    if constexpr (Format::slots_per_word == image_count) {
      ColumnSet marks = {};
      for (int i = 0; i < groups; ++i) marks[i] = ~scale_.flip(scores[i]) & distinct[i];
      positions_[0][0] += weight * count_marks(marks);
    } else {
      // Neighbouring slots often have the same distance. With a counter for each image, their
      // additions do not depend on each other, and the processor can overlap them.
      const ScoreScale<Format> scale = scale_;
      const std::size_t last = repeats_.size() - 1;
      auto* const counters = positions_.data();
      for (int i = 0; i < groups; ++i, scores += image_count) {
        const auto counts = Format::spread(distinct[i]);
        for (Image image = 0; image < image_count; ++image) {
          counters[std::min<std::size_t>(scale.flip(scores[image]), last)][image] +=
              weight & counts[image];
        }
      }
    }
  }

  ScoreScale<Format> scale_;
  std::vector<std::array<std::uint64_t, image_count>> positions_;
  std::vector<std::uint64_t> repeats_;  // by distance; see list_symmetric_columns()
  std::vector<WeightedRow> rows_;
  std::vector<Image> columns_;
};

// Returns a message if the table's summary is wrong, and otherwise an empty string. No distance in
// `recomputed` may be above `longest`.
template <class Format>
std::string check_summary(const TableCatalog& catalog, const TableId& id,
                          const ScorePlane<Format>& recomputed, int longest, int threads) {
  const std::size_t bins = longest + 1;
  std::vector<DistanceCounter<Format>> counters(threads, DistanceCounter<Format>(id.mover, bins));
  const std::span<const Matrix> matrices = recomputed.index.matrices();
  parallel_for(matrices.size(), threads, [&](std::size_t number, int thread) {
    counters[thread].add(recomputed, matrices[number]);
  });

  const Table table = catalog.open(id);
  const Summary& summary = table.header().summary;
  const std::string name = table.file().path().string();
  std::optional<int> last;
  for (std::size_t plies = 0; plies < std::max(bins, summary.counts.size()); ++plies) {
    Count count;
    for (const DistanceCounter<Format>& counter : counters)
      count += plies < bins ? counter.sixteenths(plies) : Count();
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
      ScoreScale<Format>{id.mover}.verdict(recomputed.at(recomputed.index.slot(example))) == last;
  return right ? "" : name + " has a wrong summary: its example is not at the longest distance";
}

}  // namespace merels::verification
