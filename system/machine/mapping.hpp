// The calls to the operating system that map memory. Others use them through pages.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace merels {

inline constexpr std::size_t huge_page_size = std::size_t{2} << 20;

// Both map zeroed memory, on huge pages where the system offers them, or throw std::bad_alloc. The
// second takes a multiple of huge_page_size, and starts at one if that brings huge pages.
std::uint8_t* map_zeroed(std::size_t size);
std::uint8_t* map_whole_pages(std::size_t size);

void unmap(std::uint8_t* data, std::size_t size);

#ifdef __linux__
// Gives a huge page another address, in place of what is mapped there. This fails only if the
// process has too many mappings. Other systems have no such call.
bool move_page(std::uint8_t* from, std::uint8_t* to);
#endif

}  // namespace merels
