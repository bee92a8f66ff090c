#include "system/machine/mapping.hpp"

#include <sys/mman.h>

#include <memory>
#include <new>

namespace merels {

// Maps too much, and trims both ends to the bounds of huge pages.
std::uint8_t* map_whole_pages(std::size_t size) {
  std::size_t space = size + huge_page_size;
  void* start = ::mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  ::madvise(start, space, MADV_HUGEPAGE);
#endif
  auto* const mapped = static_cast<std::uint8_t*>(start);
  auto* const data = static_cast<std::uint8_t*>(std::align(huge_page_size, size, start, space));
  if (data != mapped) unmap(mapped, data - mapped);
  unmap(data + size, space - size);
  return data;
}

void unmap(std::uint8_t* data, std::size_t size) { ::munmap(data, size); }

#ifdef __linux__
bool move_page(std::uint8_t* from, std::uint8_t* to) {
  return ::mremap(from, huge_page_size, huge_page_size, MREMAP_MAYMOVE | MREMAP_FIXED, to) !=
         MAP_FAILED;
}
#endif

}  // namespace merels
