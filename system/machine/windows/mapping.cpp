#include "system/machine/mapping.hpp"

#include <windows.h>

#include <new>

namespace merels {

// Large pages need a privilege that users do not have by default.
std::uint8_t* map_whole_pages(std::size_t size) {
  void* const data = ::VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (data == nullptr) throw std::bad_alloc();
  return static_cast<std::uint8_t*>(data);
}

void unmap(std::uint8_t* data, std::size_t /*size*/) { ::VirtualFree(data, 0, MEM_RELEASE); }

}  // namespace merels
