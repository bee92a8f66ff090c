#include "system/named_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "system/text.hpp"

namespace merels {

bool Arguments::has_any(std::initializer_list<const char*> names) const {
  return std::any_of(names.begin(), names.end(), [&](const char* name) { return has(name); });
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second.back());
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<int> Arguments::number(const std::string& name, int least, int most) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const std::optional<int> number = parse_integer(*given);
  if (!number || *number < least || *number > most) {
    throw Error(Fault::bad_input, fmt::format("{} takes a number from {} to {}, not {}", name,
                                              least, most, quote(*given)));
  }
  return number;
}

std::optional<std::pair<int, int>> Arguments::range(const std::string& name) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const std::size_t dash = given->find('-');
  const std::optional<int> first = parse_integer(given->substr(0, dash));
  std::optional<int> last = first;
  if (dash != std::string::npos) {
    last = dash + 1 == given->size() ? INT_MAX : parse_integer(given->substr(dash + 1));
  }
  if (!first || !last || *last < *first) {
    refuse(fmt::format("{} takes a range such as 7, 5-20 or 100-, not {}", name, quote(*given)));
  }
  return std::pair(*first, *last);
}

std::optional<int> Arguments::choice(const std::string& name,
                                     std::initializer_list<std::string_view> choices) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const auto* const found = std::find(choices.begin(), choices.end(), lower_case(*given));
  if (found == choices.end()) {
    throw Error(Fault::bad_input,
                fmt::format("{} takes {}, not {}", name,
                            fmt::join(choices.begin(), choices.end(), " or "), quote(*given)));
  }
  return static_cast<int>(found - choices.begin());
}

void Arguments::exclude(const std::string& name, std::initializer_list<const char*> others) const {
  for (const char* other : others) {
    if (has(name) && has(other)) {
      throw Error(Fault::bad_input, fmt::format("give {} or {}, not both", name, other));
    }
  }
}

}  // namespace merels
