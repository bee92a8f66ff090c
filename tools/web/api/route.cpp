#include "tools/web/api/route.hpp"

#include <algorithm>
#include <charconv>
#include <exception>
#include <set>
#include <utility>

#include "system/error.hpp"
#include "system/io/json_values.hpp"
#include "system/misspelling.hpp"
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

// Whether someone who wrote `given` probably meant `known`, as with "Move", "pos" or "fen".
bool probably_means(std::string_view given, std::string_view known) {
  const std::string name = lower_case(given);
  constexpr std::size_t most_edits = 2;
  if (name.size() > known.size() + most_edits) return false;
  return edit_distance(name, known) <= most_edits ||
         (name.size() >= 3 && known.starts_with(name)) || (name == "fen" && known == "position");
}

void refuse_misspelling(const std::string& name, const std::vector<std::string>& known) {
  for (const std::string& meant : known) {
    if (probably_means(name, meant)) {
      refuse("there is no parameter " + quote(name) + "; did you mean " + quote(meant) + "?");
    }
  }
}

// Adds the names to an object, or to each object of a list.
std::string with_ignored(const std::string& text, const std::set<std::string>& names) {
  Json json = Json::parse(text);
  if (json.is_object()) {
    json["ignored_parameters"] = names;
  } else {
    for (Json& object : json) object["ignored_parameters"] = names;
  }
  return json_text(json);
}

}  // namespace

Route api_route(std::string method, std::vector<std::string> known, Answer answer,
                std::optional<Capacity> capacity) {
  auto reply = [names = std::move(known), json_for = std::move(answer)](const Request& request) {
    NamedValues parameters;
    std::set<std::string> ignored;
    for (const auto& [name, value] : request.query) {
      if (std::find(names.begin(), names.end(), name) != names.end()) {
        parameters.add(name, value);
      } else {
        refuse_misspelling(name, names);
        if (!name.starts_with('_')) ignored.insert(name);
      }
    }
    const std::string json = json_for(parameters, request.body);
    return Reply{ignored.empty() ? json : with_ignored(json, ignored)};
  };
  return {std::move(method), std::move(reply), capacity};
}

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
  return {.body = json_text({{"error", message}}), .status = status};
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
