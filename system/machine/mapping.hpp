// The calls to the operating system that map memory. Others use them through pages.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace merels {

inline constexpr std::size_t huge_page_size = std::size_t{2} << 20;

// Maps memory, on huge pages where the system offers them, or throws std::bad_alloc. `size` must be
// a multiple of huge_page_size.
std::uint8_t* map_whole_pages(std::size_t size);

void unmap(std::uint8_t* data, std::size_t size);

#ifdef __linux__
inline constexpr bool can_move_pages = true;

// Gives a huge page another address, in place of what is mapped there. This fails only if the
// process has too many mappings.
bool move_page(std::uint8_t* from, std::uint8_t* to);
#else
inline constexpr bool can_move_pages = false;
#endif

}  // namespace merels
