#include "db/system/pages.hpp"

#include <sys/mman.h>

#include <memory>
#include <new>
#include <utility>

namespace merels {
namespace {

void* map_anonymous(std::size_t size) {
  void* const data =
      ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) throw std::bad_alloc();
  return data;
}

void ask_for_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  ::madvise(data, size, MADV_HUGEPAGE);
#endif
}

// Maps memory that starts on a huge page boundary, by mapping too much and trimming both ends.
std::uint8_t* map_fresh(std::size_t size) {
  constexpr std::size_t alignment = PagePool::page_size;
  std::size_t space = size + alignment;
  void* const mapped = map_anonymous(space);
  void* aligned = mapped;
  auto* const data = static_cast<std::uint8_t*>(std::align(alignment, size, aligned, space));
  if (aligned != mapped) ::munmap(mapped, size + alignment - space);
  ::munmap(data + size, space - size);
  ask_for_huge_pages(data, size);
  return data;
}

}  // namespace

std::shared_ptr<void> map_memory(std::size_t size) {
  void* const data = map_anonymous(size);
  ask_for_huge_pages(data, size);
  return {data, [size](void* memory) { ::munmap(memory, size); }};
}

PagePool::~PagePool() {
  for (std::uint8_t* page : spare_) ::munmap(page, page_size);
}

#ifdef MREMAP_FIXED

std::uint8_t* PagePool::take(std::size_t room) {
  std::uint8_t* const data = map_fresh(room);
  const std::scoped_lock lock(mutex_);
  for (std::size_t at = 0; at < room && !spare_.empty(); at += page_size) {
    // This fails only if the process has too many mappings.
    if (::mremap(spare_.back(), page_size, page_size, MREMAP_MAYMOVE | MREMAP_FIXED, data + at) ==
        MAP_FAILED) {
      ::munmap(data, room);
      throw std::bad_alloc();
    }
    spare_.pop_back();
  }
  in_use_ += room;
  return data;
}

void PagePool::give_back(std::uint8_t* data, std::size_t room) {
  const std::scoped_lock lock(mutex_);
  in_use_ -= room;
  for (std::size_t at = 0; at < room; at += page_size) {
    if (in_use_ + spare_.size() * page_size < limit_) {
      spare_.push_back(data + at);
    } else {
      ::munmap(data + at, page_size);
    }
  }
}

#else  // Only Linux can move pages.

std::uint8_t* PagePool::take(std::size_t room) { return map_fresh(room); }
void PagePool::give_back(std::uint8_t* data, std::size_t room) { ::munmap(data, room); }

#endif

Pages::Pages(PagePool& pool, std::size_t size)
    : pool_(pool), room_(PagePool::room_for(size)), data_(pool.take(room_)) {}

Pages::Pages(Pages&& other) noexcept
    : pool_(other.pool_), room_(other.room_), data_(std::exchange(other.data_, nullptr)) {}

Pages::~Pages() {
  if (data_ != nullptr) pool_.give_back(data_, room_);
}

}  // namespace merels
