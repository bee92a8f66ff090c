// Makes planes of scores, and runs passes over them on all threads.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "db/index/by_stone_counts.hpp"
#include "db/table/table_scan.hpp"
#include "db/verify/rows/row_pass.hpp"
#include "db/verify/score_scale.hpp"
#include "db/verify/table_catalog.hpp"
#include "system/machine/threads.hpp"

namespace merels::verification {

// Returns the size of the largest plane that a full check needs. Planes are made for the tables and
// for the subspaces that their moves lead into, even those in which the game is over.
inline Slot most_slots(const TableCatalog& catalog) {
  std::set<std::array<int, 2>> counts;
  for (const TableId& id : catalog.tables()) {
    counts.insert(id.board_counts());
    for (int taken = 0; taken <= std::min(2, id.subspace.other_board); ++taken) {
      for (int placed = 0; placed <= std::min(1, id.subspace.mover_hand); ++placed) {
        counts.insert(TableId{id.subspace.after(placed, taken), opponent(id.mover)}.board_counts());
      }
    }
  }
  Slot most = 0;
  for (const auto& [attackers, defenders] : counts) {
    most = std::max(most, SlotFinder(catalog.rules().board(), attackers, defenders).size());
  }
  return most;
}

// Calls work(first slot, end, thread) for parts that together cover the slots.
inline void for_each_part(const Index& index, int threads,
                          const std::function<void(Slot, Slot, int)>& work) {
  // A part should outweigh the cost of scheduling it, but fit a cache. The size is an estimate.
  constexpr Slot length = 1 << 17;
  parallel_for((index.size() + length - 1) / length, threads, [&](std::size_t part, int thread) {
    work(part * length, std::min(index.size(), (part + 1) * length), thread);
  });
}

// The planes that it returns must not outlive it.
template <class Format>
class PlanePasses {
 public:
  using Scores = ScorePlane<Format>;
  using Word = typename Format::Word;

  // Writes the scores that a range of slots has before any move is pulled into it.
  using Start = std::function<void(Slot first, Slot end, Word* scores)>;

  // A part of a ply, and the plane whose scores are pulled through it.
  using Pull = std::pair<PlyPart, Scores>;

  // Selects the matrices that a pass writes. An empty function selects all.
  using Wanted = std::function<bool(const Matrix&)>;

  PlanePasses(const TableCatalog& catalog, const RowRules& row_rules, PagePool& pool, int threads)
      : catalog_(&catalog),
        threads_(threads),
        pool_(&pool),
        least_room_(can_move_pages ? 0 : most_slots(catalog)),
        passes_(threads, RowPass(row_rules, kernels())),
        decoders_(threads) {}

  static const ScoreKernels& kernels() { return row_kernels().for_bits(Format::slot_bits); }

  static Start start_at(Word least) {
    return [least](Slot first, Slot end, Word* scores) {
      std::fill_n(scores, (end - first) / Format::slots_per_word, least);
    };
  }

  // Its scores are not initialised.
  Scores new_plane(const TableId& id) {
    const Index& index = indexes_.of(id).index;
    const std::size_t bytes = std::max(index.size(), least_room_) / 8 * Format::slot_bits;
    return {id.board_counts(), &index, std::make_shared<const Pages>(*pool_, bytes)};
  }

  Scores filled(const TableId& id, Word score) {
    Scores scores = new_plane(id);
    for_each_word(scores, [score](Word& word) { word = score; });
    return scores;
  }

  // Decodes a table, as ScoreScale::unpack() does a block.
  Scores read(const TableId& id, ScoreScale<Format> scale, int added, int limit) {
    const TableScan table = catalog_->scan(id);
    Scores scores = new_plane(id);
    parallel_for(table.block_count(), threads_, [&](std::size_t number, int thread) {
      const DecodedBlock block = table.read(number, decoders_[thread]);
      scale.unpack(block, added, limit, scores.from(block.first_slot));
    });
    return scores;
  }

  template <class Change>
  void for_each_word(const Scores& scores, const Change& change) const {
    for_each_part(*scores.index, threads_, [&](Slot first, Slot end, int /*thread*/) {
      std::for_each(scores.from(first), scores.from(end), change);
    });
  }

  // Calls work(matrix, thread) for each matrix, in the order that suits changes of `role`'s stones.
  template <class Work>
  void for_each_matrix(const Scores& scores, Role role, const Work& work) const {
    // Neighbours in this order read the same sources. A thread takes several at a time, so that it
    // finds those sources in its own core's cache.
    constexpr std::size_t run = 16;
    const std::vector<const Matrix*>& order = indexes_.of(scores.counts).orders[role];
    parallel_for((order.size() + run - 1) / run, threads_, [&](std::size_t number, int thread) {
      for (std::size_t at = run * number; at < std::min(order.size(), run * (number + 1)); ++at) {
        work(*order[at], thread);
      }
    });
  }

  Scores pulled(const TableId& id, const std::vector<Pull>& pulls, const Start& start,
                const Wanted& wanted = {}) {
    Scores scores = new_plane(id);
    pull(scores, pulls, start, wanted);
    return scores;
  }

  // Calling `start` for each matrix is quicker than for the whole plane beforehand, since the
  // matrix is then in the cache. All of `pulls` must change the stones of one role.
  void pull(const Scores& target, const std::vector<Pull>& pulls, const Start& start = {},
            const Wanted& wanted = {}) {
    std::vector<PlySource> sources;
    sources.reserve(pulls.size());
    for (const auto& [ply_part, scores] : pulls) sources.push_back({ply_part, scores.bytes()});
    for_each_matrix(target, pulls.front().first.role, [&](const Matrix& matrix, int thread) {
      if (wanted && !wanted(matrix)) return;
      if (start) start(matrix.first_slot, end_slot(matrix), target.from(matrix.first_slot));
      passes_[thread].pull(target.bytes(), matrix, sources);
    });
  }

 private:
  const TableCatalog* catalog_;
  int threads_;
  ByStoneCounts<OrderedIndex> indexes_{catalog_->rules().board()};
  PagePool* pool_;
  Slot least_room_;  // Where pages cannot move, the pool reuses only planes of one size.
  std::vector<RowPass> passes_;
  std::vector<BlockDecoder> decoders_;
};

}  // namespace merels::verification
