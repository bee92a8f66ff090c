#include "db/table/block_cache.hpp"

#include <utility>

namespace merels {

bool BlockCache::admits(Place& place, bool whole) {
  constexpr std::size_t usual_block = 12 << 10;  // an estimate
  const std::uint32_t now = ++clock_;
  const std::uint32_t before = place.missed_at_.exchange(now);
  return (before != 0 && now - before <= capacity_ / usual_block) || (whole && has_room());
}

void BlockCache::keep(Place& place, std::shared_ptr<const void> block, std::size_t bytes) {
  constexpr std::size_t bookkeeping = 320;  // an estimate for the block's own fields and the heap's
  bytes += bookkeeping;
  if (bytes > capacity_) return;
  const std::lock_guard lock(mutex_);
  // Only this function changes the block of a place, so it can read that without the place's lock.
  if (place.block_) return;  // another thread was quicker
  // Busy readers could keep all blocks in use, so each gets only one second chance here.
  for (std::size_t chances = queue_.size(); bytes_ + bytes > capacity_;) {
    evict_oldest(chances > 0);
    if (chances > 0) --chances;
  }
  queue_.push_back({&place, bytes});
  bytes_ += bytes;
  const std::lock_guard place_lock(place.lock_);
  place.block_ = std::move(block);
  place.used_ = false;
}

// A block that has been used gets a second chance, at the back of the queue.
void BlockCache::evict_oldest(bool may_spare) {
  const Kept oldest = queue_.front();
  std::shared_ptr<const void> evicted;  // It is freed after the place has been unlocked.
  {
    const std::lock_guard lock(oldest.place->lock_);
    if (!std::exchange(oldest.place->used_, false) || !may_spare)
      evicted.swap(oldest.place->block_);
  }
  if (evicted) {
    bytes_ -= oldest.bytes;
  } else {
    queue_.push_back(oldest);
  }
  queue_.pop_front();
}

}  // namespace merels
