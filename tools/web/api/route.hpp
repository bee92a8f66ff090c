// What the server needs to know of the program: which paths there are, and what each answers.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace merels {

struct Request {
  std::string path = {};                               // decoded
  std::multimap<std::string, std::string> query = {};  // decoded
  std::string_view body = {};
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

struct Route {
  std::string method;                           // "GET", which answers HEAD too, or "POST"
  std::function<Reply(const Request&)> answer;  // called from many threads; may throw an Error
  // A slow route sets this to get threads of its own, so that it cannot delay the quick ones.
  std::optional<Capacity> capacity = {};
};

using Routes = std::map<std::string, Route>;  // by path

// Splits and decodes the target of a request, such as "/api/probe?moves=a1+d6".
Request parse_target(std::string_view target);

// {"error": message}
Reply error_reply(int status, const std::string& message);

// Status 503, which asks the client to try again.
Reply busy_reply();

// The route's answer, or else its Error with the status that fits it.
Reply answer_or_error(const Route& route, const Request& request);

}  // namespace merels
