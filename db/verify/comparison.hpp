// Compares a table with the scores that were recomputed for it: first its values, then its summary.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "db/verify/distance_counter.hpp"
#include "db/verify/recomputation.hpp"

namespace merels::verification {

// Whether stored scores agree with those at `implied`. Where win distances are not stored, the
// comparison is not `exact`, and a mark agrees with any win.
template <class Word>
bool agree(std::span<const Word> stored, const Word* implied, bool exact) {
  if (exact) return std::equal(stored.begin(), stored.end(), implied);
  Word differ = 0;  // With no early exit, the compiler vectorises the loop.
  for (std::size_t i = 0; i < stored.size(); ++i) differ |= (stored[i] == 0) ^ (implied[i] == 0);
  return differ == 0;
}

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

  const bool exact = id.stores_values();
  parallel_for(by_block.size(), threads, [&](std::size_t number, int thread) {
    const DecodedBlock block = table.read(number, decoders[thread]);
    std::vector<Word>& stored = buffers[thread];
    stored.resize(block.size() / Format::slots_per_word);
    scale.unpack(block, 0, ScoreScale<Format>::top, stored.data());
    const Word* implied = recomputed.from(block.first_slot);
    if (agree(std::span<const Word>(stored), implied, exact)) return;

    std::vector<Mismatch>& found = by_block[number];
    for (Slot i = 0; i < block.size() && found.size() < most_mismatches_per_table; ++i) {
      const Word has = Format::at(stored.data(), i);
      const Word should = Format::at(implied, i);
      if (agree(std::span<const Word>(&has, 1), &should, exact)) continue;
      found.push_back(mismatch(catalog.rules(), id, recomputed.index->stones(block.first_slot + i),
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

// Returns a message if the table's summary is wrong, and otherwise an empty string. No distance in
// `recomputed` may be above `longest`.
template <class Format>
std::string check_summary(const Table& table, const ScorePlane<Format>& recomputed, int longest,
                          int threads) {
  const TableId& id = table.header().id;
  const std::size_t bins = longest + 1;
  const ScoreScale<Format> scale = {id.mover};
  std::vector<DistanceCounter> counters(threads,
                                        DistanceCounter(Format::slot_bits, id.mover, bins));
  const std::span<const Matrix> matrices = recomputed.index->matrices();
  parallel_for(matrices.size(), threads, [&](std::size_t number, int thread) {
    counters[thread].add(recomputed.bytes(), matrices[number]);
  });

  const Summary& summary = table.header().summary;
  const std::string name = table.file().path().string();
  std::optional<int> last;
  for (std::size_t plies = 0; plies < std::max(bins, summary.counts.size()); ++plies) {
    Count count;
    for (const DistanceCounter& counter : counters)
      count += plies < bins ? counter.count_with_classes_times_16(plies) : Count();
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
      scale.verdict(recomputed.at(recomputed.index->slot(example))) == last;
  return right ? "" : name + " has a wrong summary: its example is not at the longest distance";
}

}  // namespace merels::verification
