// Sets of positions in which the prover's opponent is to move.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "study/certificate/numbering.hpp"

namespace merels {

// A position by its numbers (see numbering.hpp).
struct PositionRef {
  std::uint32_t formation = 0;
  std::uint32_t rank = 0;
};

// Some positions of one subspace: a bitmap of ranks for each formation that occurs. Threads may
// insert and look up at once.
class PositionSet {
 public:
  PositionSet(const Numbering& numbering, const Subspace& subspace)
      : ranks_(binomial(point_count - subspace.other_board, subspace.mover_board)),
        bitmaps_(numbering.formations(subspace.other_board).size()) {}

  [[nodiscard]] std::uint32_t formation_count() const { return bitmaps_.size(); }
  [[nodiscard]] std::uint32_t rank_count() const { return ranks_; }
  [[nodiscard]] std::uint32_t word_count() const { return (ranks_ + 63) / 64; }

  // How many of the positions have this formation.
  [[nodiscard]] std::uint32_t size(std::uint32_t formation) const {
    return bitmaps_[formation].size.load(std::memory_order_relaxed);
  }

  // The bits of the ranks from 64 * index on.
  [[nodiscard]] std::uint64_t word(std::uint32_t formation, std::uint32_t index) const {
    const Word* const words = bitmaps_[formation].words.load(std::memory_order_acquire);
    return words == nullptr ? 0 : words[index].load(std::memory_order_relaxed);
  }

  [[nodiscard]] bool contains(PositionRef position) const {
    return (word(position.formation, position.rank / 64) >> position.rank % 64 & 1) != 0;
  }

  void insert(PositionRef position) {
    Bitmap& bitmap = bitmaps_[position.formation];
    Word* words = bitmap.words.load(std::memory_order_acquire);
    if (words == nullptr) words = allocate(bitmap);
    const std::uint64_t bit = std::uint64_t{1} << position.rank % 64;
    if ((words[position.rank / 64].fetch_or(bit) & bit) == 0) ++bitmap.size;
  }

  // Adds the members that `other` has with this formation, and returns the ranks of the new ones.
  // No other thread may add to this formation meanwhile.
  std::vector<std::uint32_t> catch_up(const PositionSet& other, std::uint32_t formation) {
    Bitmap& bitmap = bitmaps_[formation];
    Word* const words = bitmap.words != nullptr ? bitmap.words.load() : allocate(bitmap);
    std::vector<std::uint32_t> ranks;
    for (std::uint32_t index = 0; index < word_count(); ++index) {
      const std::uint64_t all = other.word(formation, index);
      for (std::uint64_t added = all & ~word(formation, index); added != 0; added &= added - 1) {
        ranks.push_back(64 * index + std::countr_zero(added));
      }
      words[index].store(all, std::memory_order_relaxed);
    }
    bitmap.size += ranks.size();
    return ranks;
  }

 private:
  using Word = std::atomic<std::uint64_t>;

  struct Bitmap {
    std::atomic<Word*> words = nullptr;  // Most formations never occur, and take no memory.
    std::atomic<std::uint32_t> size = 0;
  };

  Word* allocate(Bitmap& bitmap) {
    const std::scoped_lock lock(mutex_);
    if (bitmap.words == nullptr) bitmap.words = storage_.emplace_back(word_count()).data();
    return bitmap.words;
  }

  std::uint32_t ranks_;
  std::vector<Bitmap> bitmaps_;
  std::mutex mutex_;
  std::vector<std::vector<Word>> storage_;
};

}  // namespace merels
