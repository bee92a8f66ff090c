// The decoded blocks of a folder. Each block has a place of its own, so a lookup finds it without
// hashing, and threads wait for each other only if they read the same block.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

namespace merels {

// Keeps blocks up to a total size, and evicts by the second-chance (clock) rule. An evicted block
// lives on for as long as someone holds it. It is thread-safe.
class BlockCache {
 public:
  // A place must always be used for the same type of block.
  class Place {
   public:
    // Returns read(block), which must not be negative, or `missing`. read() runs under a spin lock.
    // An optional would take as long to return as the lookup itself.
    static constexpr int missing = -1;
    template <class Block, class Read>
    int look(const Read& read) {
      const std::lock_guard lock(lock_);
      const auto* const block = static_cast<const Block*>(block_.get());
      if (block == nullptr) return missing;
      used_ = true;
      return read(*block);
    }

    // Returns null if the block is not cached.
    template <class Block>
    std::shared_ptr<const Block> find() {
      const std::lock_guard lock(lock_);
      used_ = true;
      return std::static_pointer_cast<const Block>(block_);
    }

   private:
    friend BlockCache;

    // A mutex would take more room than all the rest, and twice the time.
    class SpinLock {
     public:
      void lock() {
        while (locked_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
      }
      void unlock() { locked_.store(false, std::memory_order_release); }

     private:
      std::atomic<bool> locked_ = false;
    };

    std::shared_ptr<const void> block_;
    std::atomic<std::uint32_t> missed_at_ = 0;  // by `clock_`; 0 if it has never been missed
    SpinLock lock_;
    bool used_ = false;  // since it last joined the queue
  };

  explicit BlockCache(std::size_t capacity) : capacity_(capacity) {}

  // Notes a miss, and returns whether the block is worth keeping. It is if it would have been there
  // had it been kept at its last miss, so a scan of many tables does not flush the cache. It is
  // also if it is decoded `whole` anyway, and there is room to spare.
  bool admits(Place& place, bool whole);

  [[nodiscard]] bool has_room() const { return bytes_ < capacity_ - capacity_ / 64; }

  // The place must last for as long as the cache is used.
  void keep(Place& place, std::shared_ptr<const void> block, std::size_t bytes);

 private:
  struct Kept {
    Place* place = nullptr;
    std::size_t bytes = 0;
  };

  void evict_oldest(bool may_spare);

  std::size_t capacity_;
  std::mutex mutex_;
  std::deque<Kept> queue_;  // the oldest first
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<std::uint32_t> clock_ = 0;  // counts the misses
};

}  // namespace merels
