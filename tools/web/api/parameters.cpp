#include "tools/web/api/parameters.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "system/text.hpp"

namespace merels {
namespace {

// Whether at most `edits` insertions, deletions and replacements turn one text into the other.
bool within_edits(std::string_view a, std::string_view b, std::size_t edits) {
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (a[0] == b[0]) return within_edits(a.substr(1), b.substr(1), edits);
  return edits > 0 &&
         (within_edits(a.substr(1), b, edits - 1) || within_edits(a, b.substr(1), edits - 1) ||
          within_edits(a.substr(1), b.substr(1), edits - 1));
}

// Whether someone who wrote `given` probably meant `known`, as with "Move", "pos" or "fen".
bool probably_means(std::string_view given, std::string_view known) {
  const std::string name = lower_case(given);
  return within_edits(name, known, 2) || (name.size() >= 3 && known.starts_with(name)) ||
         (name == "fen" && known == "position");
}

}  // namespace

WebParameters::WebParameters(const Request& request,
                             std::initializer_list<std::string_view> known) {
  for (const auto& [name, value] : request.query) {
    if (std::find(known.begin(), known.end(), name) != known.end()) {
      if (!has(name)) add(name, value);
      if (text(name) != value) refuse("the parameter " + quote(name) + " is given twice");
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
