#include "game/records/record.hpp"

#include <algorithm>

#include "game/notation/notation.hpp"
#include "game/records/scanner.hpp"
#include "system/text.hpp"

namespace merels {

Tag Record::tag(std::string_view name) const {
  for (const Tag& tag : tags) {
    if (tag.name.size() == name.size() && lower_case(tag.name) == lower_case(name)) return tag;
  }
  return {};
}

std::string Record::player(Colour colour) const {
  const std::string name(trimmed(tag(colour_name(colour)).value));
  return name.empty() || name == "?" ? colour_name(colour) : name;
}

std::string Record::result() const {
  std::string tagged = plain_result(tag("Result").value);
  if (!tagged.empty() && tagged != "*") return tagged;
  return closing.empty() ? "*" : closing;
}

bool Record::states_result() const {
  return !closing.empty() || !plain_result(tag("Result").value).empty();
}

bool names_points(const std::vector<WrittenMove>& moves) {
  return std::any_of(moves.begin(), moves.end(), [](const WrittenMove& move) {
    return point_named(move.text.substr(move.text.starts_with('x') ? 1 : 0, 2)).has_value();
  });
}

std::string error_message(const Record& record, const RecordError& error) {
  return "game " + std::to_string(record.number) + ", line " + std::to_string(error.line) + ": " +
         error.reason;
}

}  // namespace merels
