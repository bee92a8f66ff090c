#include "system/machine/pages.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace merels {

PagePool::~PagePool() {
  for (const Spare& spare : spare_) unmap(spare.data, spare.size);
}

#ifdef __linux__

// The calls to the system are made outside the lock.
std::uint8_t* PagePool::take(std::size_t room) {
  std::vector<Spare> taken;
  taken.reserve(room / page_size);
  std::uint8_t* const data = map_whole_pages(room);
  {
    const std::scoped_lock lock(mutex_);
    for (; taken.size() < room / page_size && !spare_.empty(); spare_.pop_back()) {
      taken.push_back(spare_.back());
    }
    held_ += room - taken.size() * page_size;
  }
  for (std::size_t page = 0; page < taken.size(); ++page) {
    if (move_page(taken[page].data, data + page * page_size)) continue;
    unmap(data, room);
    for (; page < taken.size(); ++page) unmap(taken[page].data, page_size);
    const std::scoped_lock lock(mutex_);
    held_ -= room;
    throw std::bad_alloc();
  }
  return data;
}

void PagePool::give_back(std::uint8_t* data, std::size_t room) {
  for (std::size_t at = 0; at < room; at += page_size) keep_or_unmap({data + at, page_size});
}

#else

// Pages cannot move here, so only a buffer of the same size is used again. If there is none, the
// oldest spare buffers are unmapped until a new one fits within the limit.
std::uint8_t* PagePool::take(std::size_t room) {
  const std::scoped_lock lock(mutex_);
  if (const auto same = std::ranges::find(spare_, room, &Spare::size); same != spare_.end()) {
    std::uint8_t* const data = same->data;
    spare_.erase(same);
    return data;
  }
  while (held_ + room > limit_ && !spare_.empty()) {
    const Spare oldest = spare_.front();
    spare_.erase(spare_.begin());
    unmap(oldest.data, oldest.size);
    held_ -= oldest.size;
  }
  std::uint8_t* const data = map_whole_pages(room);
  held_ += room;
  return data;
}

void PagePool::give_back(std::uint8_t* data, std::size_t room) { keep_or_unmap({data, room}); }

#endif

void PagePool::keep_or_unmap(Spare spare) {
  {
    const std::scoped_lock lock(mutex_);
    if (held_ <= limit_) return spare_.push_back(spare);
    held_ -= spare.size;
  }
  unmap(spare.data, spare.size);
}

Pages::Pages(PagePool& pool, std::size_t size)
    : pool_(pool), room_(PagePool::room_for(size)), data_(pool.take(room_)) {}

Pages::Pages(Pages&& other) noexcept
    : pool_(other.pool_), room_(other.room_), data_(std::exchange(other.data_, nullptr)) {}

Pages::~Pages() {
  if (data_ != nullptr) pool_.give_back(data_, room_);
}

}  // namespace merels
