#include "tools/web/router.hpp"

#include <atomic>
#include <boost/asio/ip/address.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <utility>

#include "system/text.hpp"
#include "tools/web/api/limits.hpp"

namespace merels {
namespace {

// The quick routes share these threads. There are several because a probe may wait for the disk.
constexpr Capacity shared_capacity = {.running = 8, .waiting = most_connections};

// "localhost:8024" gives "localhost", and "[::1]:8024" gives "::1".
std::string name_in_host(std::string_view host) {
  if (host.starts_with('[')) return lower_case(host.substr(1, host.find(']') - 1));
  return lower_case(host.substr(0, host.find(':')));
}

}  // namespace

Reply busy_reply() {
  Reply reply = error_reply(503, "the server is busy with requests like this one; try again soon");
  reply.headers["Retry-After"] = "1";
  return reply;
}

struct Router::Workers {
  explicit Workers(Capacity capacity)
      : room(capacity.running + capacity.waiting), threads(capacity.running) {}

  std::atomic<int> room;  // how many more requests may be submitted
  boost::asio::thread_pool threads;
};

Router::Router(Routes routes, std::optional<std::string> loopback_name,
               std::optional<std::string> allowed_origin)
    : routes_(std::move(routes)),
      loopback_name_(std::move(loopback_name)),
      allowed_origin_(std::move(allowed_origin)) {
  const auto shared = std::make_shared<Workers>(shared_capacity);
  for (const auto& [path, route] : routes_) {
    workers_[path] = route.capacity ? std::make_shared<Workers>(*route.capacity) : shared;
  }
}

std::map<std::string, std::string> Router::origin_headers() const {
  if (!allowed_origin_) return {};
  return {{"Access-Control-Allow-Origin", *allowed_origin_},
          {"Access-Control-Expose-Headers", "Retry-After"}};
}

std::optional<Reply> Router::answer_preflight(std::string_view method,
                                              const std::string& path) const {
  if (!allowed_origin_ || method != "OPTIONS" || !routes_.contains(path)) return std::nullopt;
  return Reply{.body = "{}\n",
               .headers = {{"Access-Control-Allow-Methods", routes_.at(path).method},
                           {"Access-Control-Allow-Headers", "Content-Type"},
                           {"Access-Control-Allow-Private-Network", "true"}}};
}

std::optional<Reply> Router::refuse_host(std::string_view host) const {
  if (!loopback_name_) return std::nullopt;
  const std::string name = name_in_host(host);
  boost::system::error_code not_an_address;
  const auto address = boost::asio::ip::make_address(name, not_an_address);
  if (name == "localhost" || name.ends_with(".localhost") || name == lower_case(*loopback_name_) ||
      (!not_an_address && address.is_loopback())) {
    return std::nullopt;
  }
  return error_reply(403, "this server answers only as localhost, not as " + quote(host));
}

std::optional<Reply> Router::refuse_route(std::string_view method, const std::string& path) const {
  const auto found = routes_.find(path);
  if (found == routes_.end()) return error_reply(404, "there is nothing at " + quote(path));
  const std::string& wanted = found->second.method;
  if ((method == "HEAD" ? "GET" : method) != wanted) {
    Reply reply = error_reply(405, path + " takes " + wanted + " requests");
    reply.headers["Allow"] = wanted == "GET" ? "GET, HEAD" : wanted;
    return reply;
  }
  if (workers_.at(path)->room <= 0) return busy_reply();
  return std::nullopt;
}

void Router::submit(Request request, std::function<void(Reply)> done) {
  const Route& route = routes_.at(request.path);
  Workers& workers = *workers_.at(request.path);
  request.on_loopback = loopback_name_.has_value();
  --workers.room;
  boost::asio::post(workers.threads,
                    [&route, &workers, asked = std::move(request), finish = std::move(done)] {
                      Reply reply = answer_or_error(route, asked);
                      ++workers.room;
                      finish(std::move(reply));
                    });
}

}  // namespace merels
