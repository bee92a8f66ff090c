// Small helpers for writing JSON.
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

// The JSON with a line ending, by default on one line. Bytes that are not UTF-8, as a folder's name
// may have, become U+FFFD.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace merels
