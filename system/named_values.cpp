#include "system/named_values.hpp"

#include <algorithm>
#include <charconv>
#include <climits>

#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {

std::int64_t parse_number(const std::string& name, std::string_view text, std::int64_t least,
                          std::int64_t most) {
  std::int64_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [next, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || next != end || number < least || number > most) {
    refuse(name + " takes a number from " + std::to_string(least) + " to " + std::to_string(most) +
           ", not " + quote(text));
  }
  return number;
}

std::pair<int, int> parse_range(const std::string& name, std::string_view text) {
  const std::size_t dash = text.find('-');
  const std::optional<int> first = parse_integer(text.substr(0, dash));
  std::optional<int> last = first;
  if (dash != std::string_view::npos) {
    last = dash + 1 == text.size() ? INT_MAX : parse_integer(text.substr(dash + 1));
  }
  if (!first || !last || *last < *first) {
    refuse(name + " takes a range such as 7, 5-20 or 100-, not " + quote(text));
  }
  return {*first, *last};
}

int parse_choice(const std::string& name, std::string_view text, Choices choices) {
  const auto* const found = std::find(choices.begin(), choices.end(), lower_case(text));
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  std::string list;
  for (const std::string_view choice : choices)
    list.append(list.empty() ? "" : " or ").append(choice);
  refuse(name + " takes " + list + ", not " + quote(text));
}

void NamedValues::add(const std::string& name, const std::string& value) {
  if (values_.try_emplace(name, value).first->second != value)
    refuse(quote(name) + " is given twice");
}

std::optional<std::string> NamedValues::text(const std::string& name) const {
  return has(name) ? std::optional(values_.at(name)) : std::nullopt;
}

std::optional<int> NamedValues::number(const std::string& name, int least, int most) const {
  if (!has(name)) return std::nullopt;
  return static_cast<int>(parse_number(name, values_.at(name), least, most));
}

std::optional<std::pair<int, int>> NamedValues::range(const std::string& name) const {
  return has(name) ? std::optional(parse_range(name, values_.at(name))) : std::nullopt;
}

std::optional<int> NamedValues::choice(const std::string& name, Choices choices) const {
  return has(name) ? std::optional(parse_choice(name, values_.at(name), choices)) : std::nullopt;
}

}  // namespace merels
