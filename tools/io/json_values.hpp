// What the files that write JSON share.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace merels {

using Json = nlohmann::ordered_json;

template <class Item>
Json or_null(const std::optional<Item>& item) {
  return item ? Json(*item) : Json();
}

inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

// With a line ending, and by default on one line. A folder's name need not be UTF-8.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace merels
