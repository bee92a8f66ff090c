// Sets of positions in which the prover's opponent is to move.
#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

#include "study/certificate/numbering.hpp"
#include "system/machine/pages.hpp"

namespace merels {

// Some positions of one subspace: a bitmap of ranks (see numbering.hpp) for each formation that
// occurs. Threads may insert and look up at once.
class PositionSet {
 public:
  // The positions with one formation. Most formations never occur, and take no memory.
  class Bitmap {
   public:
    [[nodiscard]] std::uint32_t size() const { return size_.load(std::memory_order_relaxed); }

    // The bits of the ranks from 64 * index on. The bitmap must not be empty.
    [[nodiscard]] std::uint64_t word(std::uint32_t index) const {
      return __atomic_load_n(words() + index, __ATOMIC_RELAXED);
    }
    [[nodiscard]] bool contains(std::uint32_t rank) const {
      return (word(rank / 64) >> rank % 64 & 1) != 0;
    }
    void prefetch(std::uint32_t rank) const { __builtin_prefetch(words() + rank / 64); }

    [[nodiscard]] bool empty() const { return words() == nullptr; }

   private:
    friend class PositionSet;
    [[nodiscard]] std::uint64_t* words() const { return words_.load(std::memory_order_acquire); }

    std::atomic<std::uint64_t*> words_ = nullptr;
    std::atomic<std::uint32_t> size_ = 0;
  };

  PositionSet(PagePool& pool, const Numbering& numbering, const Subspace& subspace)
      : pool_(pool),
        ranks_(binomial(ring_point_count - subspace.other_board, subspace.mover_board)),
        bitmaps_(numbering.formations(subspace.other_board).size()) {}

  [[nodiscard]] std::uint32_t formation_count() const { return bitmaps_.size(); }
  [[nodiscard]] std::uint32_t rank_count() const { return ranks_; }
  [[nodiscard]] std::uint32_t word_count() const { return (ranks_ + 63) / 64; }
  [[nodiscard]] const Bitmap& of(std::uint32_t formation) const { return bitmaps_[formation]; }

  void insert(std::uint32_t formation, std::uint32_t rank) {
    Bitmap& bitmap = bitmaps_[formation];
    if (bitmap.empty()) allocate(bitmap);
    const std::uint64_t bit = std::uint64_t{1} << rank % 64;
    if ((__atomic_fetch_or(bitmap.words() + rank / 64, bit, __ATOMIC_RELAXED) & bit) == 0) {
      bitmap.size_.fetch_add(1, std::memory_order_relaxed);
    }
  }

 private:
  // The bitmaps share huge pages, since lookups scattered over small pages would miss the TLB.
  [[gnu::noinline]] void allocate(Bitmap& bitmap) {
    const std::scoped_lock lock(mutex_);
    if (!bitmap.empty()) return;
    if (free_.size() < word_count()) {
      const std::size_t words = std::max<std::size_t>(word_count(), PagePool::page_size / 8 - 64);
      free_ = {reinterpret_cast<std::uint64_t*>(pages_.emplace_back(pool_, 8 * words).data()),
               words};
    }
    std::fill_n(free_.begin(), word_count(), 0);
    bitmap.words_.store(free_.data(), std::memory_order_release);
    free_ = free_.subspan(word_count());
  }

  PagePool& pool_;
  std::uint32_t ranks_;
  std::vector<Bitmap> bitmaps_;
  std::mutex mutex_;
  std::vector<Pages> pages_;
  std::span<std::uint64_t> free_;
};

}  // namespace merels
