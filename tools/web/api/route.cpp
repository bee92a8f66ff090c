#include "tools/web/api/route.hpp"

#include <algorithm>
#include <charconv>
#include <exception>
#include <nlohmann/json.hpp>

#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// As in a browser, "+" is a space, and a "%" without two hexadecimal digits stands for itself.
std::string url_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* const digits = text.data() + i + 1;
    unsigned char byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

// The text before the first separator and the text after it, which is empty if there is none.
std::pair<std::string_view, std::string_view> split_once(std::string_view text, char separator) {
  const std::size_t at = std::min(text.find(separator), text.size());
  return {text.substr(0, at), text.substr(std::min(at + 1, text.size()))};
}

}  // namespace

Request parse_target(std::string_view target) {
  const auto [path, query] = split_once(split_once(target, '#').first, '?');
  Request request = {.path = url_decoded(path)};
  for (const std::string_view parameter : words(query, "&")) {
    const auto [name, value] = split_once(parameter, '=');
    request.query.emplace(url_decoded(name), url_decoded(value));
  }
  return request;
}

Reply error_reply(int status, const std::string& message) {
  // The message may quote bytes that are not UTF-8.
  const std::string text =
      nlohmann::json(message).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return {.body = "{\"error\":" + text + "}\n", .status = status};
}

Reply busy_reply() {
  Reply reply = error_reply(503, "the server is busy with requests like this one; try again soon");
  reply.headers["Retry-After"] = "1";
  return reply;
}

Reply answer_or_error(const Route& route, const Request& request) {
  try {
    return route.answer(request);
  } catch (const Error& error) {
    if (error.fault() == Fault::bad_input) return error_reply(400, error.what());
    return error_reply(error.fault() == Fault::missing_table ? 404 : 500, error.what());
  } catch (const std::exception& error) {
    return error_reply(500, error.what());
  }
}

}  // namespace merels
