// The HTTP server, built on Boost.Beast. docs/internals/web.md says why that library was chosen.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tools/web/api/route.hpp"

namespace merels {

class Server {
 public:
  // Throws an Error if it cannot listen. Port 0 is any free one. The pages of
  // `allowed_origin`, such as "https://example.org" or "*", may use the routes too.
  Server(const std::string& host, int port, Routes routes,
         const std::optional<std::string>& allowed_origin);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  [[nodiscard]] int port() const;

  // Serves until SIGINT or SIGTERM, and then lets the answers in progress finish.
  void run();

 private:
  class Listener;  // keeps Boost's headers out of this one
  std::unique_ptr<Listener> listener_;
};

// Raises the limit on open files as far as a server has use for, if the system allows it.
void allow_many_connections();

}  // namespace merels
