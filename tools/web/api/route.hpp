// What the server needs to know of the program: which paths there are, and what each answers.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/named_values.hpp"

namespace merels {

struct Request {
  std::string path = {};                               // decoded
  std::multimap<std::string, std::string> query = {};  // decoded
  std::string_view body = {};
  bool on_loopback = false;    // whether the server listens only there
  bool from_own_page = false;  // whether its Origin is the server, which no other site can feign
};

struct Reply {
  std::string body = {};
  std::string type = "application/json";
  int status = 200;
  std::map<std::string, std::string> headers = {};
};

// How many requests are answered at once, and how many more may wait. The rest get status 503.
struct Capacity {
  int running = 0;
  int waiting = 0;
};

// For each route that may compute for seconds or hold whole games in memory. These compete with
// probes for the processor.
inline constexpr Capacity slow_capacity = {.running = 2, .waiting = 8};

struct Route {
  std::string method;                           // "GET", which answers HEAD too, or "POST"
  std::function<Reply(const Request&)> answer;  // called from many threads; may throw an Error
  // A slow route sets this to get threads of its own, so that it cannot delay the quick ones.
  std::optional<Capacity> capacity = {};
};

using Routes = std::map<std::string, Route>;  // by path

// The JSON for a request's parameters and body. It throws an Error where it has no answer.
using Answer = std::function<std::string(const NamedValues& parameters, std::string_view body)>;

// A route of the API, which takes the `known` parameters and refuses misspellings of them. Clients
// add others of their own, for example to get past a cache, so those are only reported.
Route api_route(std::string method, std::vector<std::string> known, Answer answer,
                std::optional<Capacity> capacity = {});

// Splits and decodes the target of a request, such as "/api/probe?moves=a1+d6".
Request parse_target(std::string_view target);

// {"error": message}
Reply error_reply(int status, const std::string& message);

// The route's answer, or else its Error with the status that fits it.
Reply answer_or_error(const Route& route, const Request& request);

}  // namespace merels
