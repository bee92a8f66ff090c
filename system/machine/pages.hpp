// Large buffers on huge pages, for the planes of the solver and the verifier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "system/machine/mapping.hpp"

namespace merels {

// Faulting a page in takes longer than the work that is done on it, above all in a virtual machine.
// So this pool keeps the huge pages of freed buffers, and on Linux has them remapped side by side
// for the next buffer, whatever its size. On Linux it never holds more than was once in use, while
// on other systems its spare buffers may fill its limit. It is thread-safe.
class PagePool {
 public:
  static constexpr std::size_t page_size = huge_page_size;

  // While it holds more than `limit` bytes, pages that are given back go to the system.
  explicit PagePool(std::size_t limit = SIZE_MAX) : limit_(limit) {}
  PagePool(const PagePool&) = delete;
  PagePool& operator=(const PagePool&) = delete;
  ~PagePool();

  // The memory that a buffer of `size` bytes takes, in whole pages.
  static constexpr std::size_t room_for(std::size_t size) {
    return (size + overhang + page_size - 1) / page_size * page_size;
  }

 private:
  friend class Pages;
  static constexpr std::size_t overhang = 128;  // vector loads may read past the end

  struct Spare {
    std::uint8_t* data;
    std::size_t size;
  };

  std::uint8_t* take(std::size_t room);
  void give_back(std::uint8_t* data, std::size_t room);
  void keep_or_unmap(Spare spare);

  std::size_t limit_;
  std::mutex mutex_;
  std::size_t held_ = 0;  // in use or spare
  std::vector<Spare> spare_;
};

// A buffer from a pool, which must outlive it. Its initial contents are arbitrary.
class Pages {
 public:
  Pages(PagePool& pool, std::size_t size);
  Pages(Pages&& other) noexcept;
  Pages& operator=(Pages&& other) = delete;
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  [[nodiscard]] std::uint8_t* data() const { return data_; }

 private:
  PagePool& pool_;
  std::size_t room_;
  std::uint8_t* data_;
};

}  // namespace merels
