// Decides how much work a search does before it returns to its caller.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace merels {

// An item can take nanoseconds or milliseconds, depending on the query and the database. So a step
// starts small, and grows until it takes about a tenth of a second: long enough to keep all threads
// busy, and short enough to show progress and to stop early. Sizes never affect the results.
class StepSize {
 public:
  StepSize(std::size_t least, std::size_t most) : least_(least), most_(most), size_(least) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  void reset() { size_ = least_; }

  // Calls work(items) for as many of the `available` items as make a step, and returns that number.
  template <class Work>
  std::size_t take(std::size_t available, const Work& work) {
    using std::chrono::milliseconds;
    const std::size_t items = std::min(available, size_);
    const auto began = std::chrono::steady_clock::now();
    work(items);
    const auto time = std::chrono::steady_clock::now() - began;
    if (items == size_ && time < milliseconds(100)) size_ = std::min(2 * size_, most_);
    if (time > milliseconds(500)) size_ = std::max(size_ / 2, least_);
    return items;
  }

 private:
  std::size_t least_;
  std::size_t most_;
  std::size_t size_;
};

}  // namespace merels
