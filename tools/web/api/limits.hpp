// What one client may ask of the server. docs/web-api.md lists these limits.
#pragma once

#include <chrono>
#include <cstddef>

namespace merels {

inline constexpr std::size_t longest_first_line = std::size_t{8} << 10;
inline constexpr std::size_t longest_head = std::size_t{32} << 10;  // first line and headers
inline constexpr std::size_t longest_body = std::size_t{1} << 20;
inline constexpr std::chrono::seconds idle_time(30);
inline constexpr std::chrono::seconds transfer_time(10);  // for a whole request, or a whole reply
inline constexpr int most_connections = 1024;
inline constexpr int most_uploads = 64;  // bodies that are still arriving, each held in memory

}  // namespace merels
