// Reads the values that people give by name: options, a request's parameters, and conditions.
// A value that is not of the kind asked for throws a bad-input Error, which begins with its name.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace merels {

using Choices = std::initializer_list<std::string_view>;

// A decimal number from `least` to `most`.
std::int64_t parse_number(const std::string& name, std::string_view text, std::int64_t least,
                          std::int64_t most);

// The first and last number of a range such as "5-20", "7" or "100-". Neither can be negative.
std::pair<int, int> parse_range(const std::string& name, std::string_view text);

// The index of the word among the choices. Letter case does not count.
int parse_choice(const std::string& name, std::string_view text, Choices choices);

// Texts by their names. Each accessor gives nothing for a name that is absent.
class NamedValues {
 public:
  // Throws if the name has another value already.
  void add(const std::string& name, const std::string& value);

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::optional<int> number(const std::string& name, int least, int most) const;
  [[nodiscard]] std::optional<std::pair<int, int>> range(const std::string& name) const;
  [[nodiscard]] std::optional<int> choice(const std::string& name, Choices choices) const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace merels
