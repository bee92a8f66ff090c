#include "system/machine/mapping.hpp"

#include <sys/mman.h>

#include <memory>
#include <new>

namespace merels {

std::uint8_t* map_zeroed(std::size_t size) {
  void* const data =
      ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  ::madvise(data, size, MADV_HUGEPAGE);
#endif
  return static_cast<std::uint8_t*>(data);
}

// Maps too much, and trims both ends.
std::uint8_t* map_whole_pages(std::size_t size) {
  std::size_t space = size + huge_page_size;
  std::uint8_t* const mapped = map_zeroed(space);
  void* aligned = mapped;
  auto* const data = static_cast<std::uint8_t*>(std::align(huge_page_size, size, aligned, space));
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
