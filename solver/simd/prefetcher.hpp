// Fetches the matrices that will be needed next into the cache, a few lines at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace merels {

// A pull mostly works within the cache, and leaves the memory bus idle. Prefetching a whole matrix
// at once would stall it, since a core has room for only some twenty misses. So the pull kernel
// calls advance() after each band, and the waiting for memory overlaps with its work.
class Prefetcher {
 public:
  static constexpr std::ptrdiff_t line_size = 64;

  // Drops what has not been fetched yet.
  void clear() {
    ranges_.clear();
    begun_ = 0;
    left_ = 0;
  }

  // Ranges are fetched in the order in which they are added.
  void add(std::span<const std::uint8_t> range) { ranges_.push_back(range); }

  // Fetches the next lines, if any are left. The last of them may lie just beyond a range.
  template <int lines>
  void advance() {
    if (left_ <= 0) {
      if (begun_ == ranges_.size()) return;
      next_ = ranges_[begun_].data();
      left_ = std::ssize(ranges_[begun_++]);
    }
    for (int line = 0; line < lines; ++line) __builtin_prefetch(next_ + line * line_size, 0, 2);
    next_ += lines * line_size;
    left_ -= lines * line_size;
  }

 private:
  std::vector<std::span<const std::uint8_t>> ranges_;
  std::size_t begun_ = 0;  // the number of ranges that have been started
  const std::uint8_t* next_ = nullptr;
  std::ptrdiff_t left_ = 0;  // bytes of the current range
};

}  // namespace merels
