// What the user gives the program, as options and environment variables, and its exit status.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "system/error.hpp"

namespace merels {

// The declaration of one option of a command.
struct Option {
  std::string name;   // "--threads", or without dashes for a positional argument
  std::string value;  // what --help calls the value: empty for a flag, "FILE..." for several
  std::string help;
};

// The values that were given, by the name of their option. An accessor returns nothing if the
// option is absent, and throws a bad-input Error if its value is not of the kind that is asked for.
class Arguments {
 public:
  void add(const std::string& name, const std::string& value) { values_[name].push_back(value); }

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] bool has_any(std::initializer_list<const char*> names) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  [[nodiscard]] std::optional<int> number(const std::string& name, int least, int most) const;

  // The first and last number of a range such as "5-20", "7" or "100-". Neither can be negative.
  [[nodiscard]] std::optional<std::pair<int, int>> range(const std::string& name) const;

  // The index in `choices` of the word that was given.
  [[nodiscard]] std::optional<int> choice(const std::string& name,
                                          std::initializer_list<std::string_view> choices) const;

  // Throws if `name` was given together with one of `others`.
  void exclude(const std::string& name, std::initializer_list<const char*> others) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

constexpr int exit_status(Fault fault) {
  if (fault == Fault::bad_input) return 2;
  return fault == Fault::missing_table ? 3 : 1;
}

}  // namespace merels
