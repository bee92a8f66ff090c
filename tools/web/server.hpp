// The HTTP server, built on Boost.Beast. docs/internals/web.md says why that library was chosen.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "system/error.hpp"
#include "tools/web/api/route.hpp"

namespace merels {

class PortInUse : public Error {
 public:
  using Error::Error;
};

// Serves until SIGINT or SIGTERM, and then lets the answers in progress finish. It first tells
// `listening` its port, or throws an Error if it cannot listen. Port 0 is any free one. The pages
// of `allowed_origin`, such as "https://example.org" or "*", may use the routes too.
void serve(const std::string& host, int port, Routes routes,
           const std::optional<std::string>& allowed_origin,
           const std::function<void(int port)>& listening);

// Raises the limit on open files as far as a server has use for, if the system allows it.
void allow_many_connections();

}  // namespace merels
