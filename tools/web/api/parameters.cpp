#include "tools/web/api/parameters.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "system/error.hpp"
#include "system/spelling.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Whether someone who wrote `given` probably meant `known`, as with "Move", "pos" or "fen".
bool probably_means(std::string_view given, std::string_view known) {
  const std::string name = lower_case(given);
  return edit_distance(name, known) <= 2 || (name.size() >= 3 && known.starts_with(name)) ||
         (name == "fen" && known == "position");
}

}  // namespace

WebParameters::WebParameters(const Request& request,
                             std::initializer_list<std::string_view> known) {
  for (const auto& [name, value] : request.query) {
    if (std::find(known.begin(), known.end(), name) != known.end()) {
      add(name, value);
      continue;
    }
    for (const std::string_view meant : known) {
      if (probably_means(name, meant)) {
        refuse("there is no parameter " + quote(name) + "; did you mean " + quote(meant) + "?");
      }
    }
    if (!name.starts_with('_')) ignored_.insert(name);
  }
}

std::string WebParameters::with_ignored(std::string object) const {
  if (ignored_.empty()) return object;
  // A name may have bytes that are not UTF-8.
  const std::string names =
      nlohmann::json(ignored_).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  object.insert(object.find('{') + 1, "\"ignored_parameters\":" + names + ",");
  return object;
}

}  // namespace merels
