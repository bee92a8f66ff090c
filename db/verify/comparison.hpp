// Compares a table with the scores that were recomputed for it.
#pragma once

#include <algorithm>
#include <vector>

#include "db/verify/recomputation.hpp"
#include "db/verify/summary_check.hpp"

namespace merels::verification {

// Returns the first few slots whose stored verdict differs from the recomputed one. It also gives
// all slots to `summary`, while they are in the cache.
template <class Format>
std::vector<Mismatch> find_mismatches(const TableCatalog& catalog, const TableId& id,
                                      const ScorePlane<Format>& recomputed,
                                      SummaryCheck<Format>& summary, int threads) {
  using Word = typename Format::Word;
  const TableScan table = catalog.scan(id);
  const ScoreScale<Format> scale = {scoring_role(id)};
  std::vector<BlockDecoder> decoders(threads);
  std::vector<std::vector<Word>> buffers(threads);
  std::vector<std::vector<Mismatch>> by_block(table.block_count());

  // Where win distances are not stored, a mark agrees with any win.
  const bool exact = id.stores_values();
  const ScoreKernels& kernels = row_kernels().for_bits(Format::slot_bits);
  parallel_for(by_block.size(), threads, [&](std::size_t number, int thread) {
    const DecodedBlock block = table.read(number, decoders[thread]);
    summary.add(block.first_slot, block.first_slot + block.size(), thread);
    const Word* implied = recomputed.from(block.first_slot);
    if (!exact && kernels.marks_nonzero(block.marks, implied)) return;
    std::vector<Word>& stored = buffers[thread];
    stored.resize(block.size() / Format::slots_per_word);
    scale.unpack(block, 0, ScoreScale<Format>::top, stored.data());
    if (exact && std::equal(stored.begin(), stored.end(), implied)) return;

    std::vector<Mismatch>& found = by_block[number];
    for (Slot i = 0; i < block.size() && found.size() < most_mismatches_per_table; ++i) {
      const Word has = Format::at(stored.data(), i);
      const Word should = Format::at(implied, i);
      if (exact ? has == should : (has == 0) == (should == 0)) continue;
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

}  // namespace merels::verification
