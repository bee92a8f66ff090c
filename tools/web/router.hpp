// Decides which requests are answered, and runs their routes on worker threads.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/web/api/route.hpp"

namespace merels {

// Status 503, which asks the client to try again.
Reply busy_reply();

// One thread makes all the calls. The destructor waits for the answers in progress.
class Router {
 public:
  // `loopback_name` is the host that the server listens on, if that is a loopback address.
  // `allowed_origin` is another site whose pages may read the replies, or "*" for any.
  Router(Routes routes, std::optional<std::string> loopback_name,
         std::optional<std::string> allowed_origin);

  // The headers that every reply needs, so that a browser shows it to the allowed origin (CORS).
  [[nodiscard]] std::map<std::string, std::string> origin_headers() const;

  // Before some requests of another site, a browser asks whether they are allowed. Returns the
  // reply if this is such a question and an origin is allowed.
  [[nodiscard]] std::optional<Reply> answer_preflight(std::string_view method,
                                                      const std::string& path) const;

  // A web page can point its own domain name at 127.0.0.1 and then read a local server's replies
  // (DNS rebinding). Its requests still carry that name as their Host, so they can be refused.
  [[nodiscard]] std::optional<Reply> refuse_host(std::string_view host) const;

  // The error for a request that no route takes, or whose route has no room for it now.
  [[nodiscard]] std::optional<Reply> refuse_route(std::string_view method,
                                                  const std::string& path) const;

  // Answers a request that has just passed refuse_route(), and calls `done` on the worker thread.
  void submit(Request request, std::function<void(Reply)> done);

 private:
  struct Workers;

  Routes routes_;
  std::optional<std::string> loopback_name_;
  std::optional<std::string> allowed_origin_;
  std::map<std::string, std::shared_ptr<Workers>> workers_;  // by path
};

}  // namespace merels
