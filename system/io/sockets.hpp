// The one way in which the systems' sockets differ for the server.
#pragma once

namespace merels {

// SO_REUSEADDR lets a server restart at once. On Windows it would let two servers share the port.
#ifdef _WIN32
inline constexpr bool reuse_address_is_safe = false;
#else
inline constexpr bool reuse_address_is_safe = true;
#endif

}  // namespace merels
