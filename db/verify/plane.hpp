// The scores of a whole table, in memory.
#pragma once

#include <sys/mman.h>

#include <memory>
#include <new>
#include <vector>

#include "db/index/index.hpp"
#include "db/verify/lanes.hpp"

namespace merels::verification {

// A score for each slot of an index.
template <class Lanes>
struct Plane {
  using Word = typename Lanes::Word;

  [[nodiscard]] Word* from(Slot slot) const { return memory.get() + slot / Lanes::slots_per_word; }
  [[nodiscard]] Word at(Slot slot) const { return Lanes::at(memory.get(), slot); }

  Index index;
  std::shared_ptr<Word> memory;
};

// Lends memory to planes again and again, since fresh pages cost as much as a pass over them.
// It must outlive them.
template <class Lanes>
class PlanePool {
 public:
  explicit PlanePool(Slot most_slots) : words_(most_slots / Lanes::slots_per_word + chunk_bytes) {}

  // Its scores are not set.
  Plane<Lanes> make(Index index) {
    auto idle = std::find_if(memories_.begin(), memories_.end(),
                             [](const auto& memory) { return memory.use_count() == 1; });
    if (idle == memories_.end()) idle = memories_.insert(idle, allocate());
    return {std::move(index), *idle};
  }

 private:
  using Word = typename Lanes::Word;

  [[nodiscard]] std::shared_ptr<Word> allocate() const {
    const std::size_t size = words_ * sizeof(Word);
    void* memory = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    ::madvise(memory, size, MADV_HUGEPAGE);  // moves jump all over a plane
#endif
    return {static_cast<Word*>(memory), [size](Word* words) { ::munmap(words, size); }};
  }

  std::size_t words_;  // with room to read the last row in whole chunks
  std::vector<std::shared_ptr<Word>> memories_;
};

}  // namespace merels::verification
