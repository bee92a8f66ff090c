// The words that follow a command's name. A command declares its options with the variables that
// they set, calls read(), and then does its work.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "system/error.hpp"
#include "system/named_values.hpp"

namespace merels {

// CLI11's own conversions would read 010 as 8, and an empty text as no value at all. So an option
// with a value is declared by one of the functions below; flags are declared as in CLI11.
class CommandLine : public CLI::App {
 public:
  CommandLine(const std::string& command, const std::string& summary,
              std::vector<std::string> words);

  // `syntax` is what help calls the value. Values are taken in the order of their declarations.
  CLI::Option* add_value(const std::string& name, const std::string& syntax,
                         const std::string& help,
                         const std::function<void(const std::string&)>& take);

  // The target of these three may be a std::optional.
  CLI::Option* add_text(const std::string& name, const std::string& syntax, auto& target,
                        const std::string& help) {
    return add_value(name, syntax, help, [&target](const std::string& text) { target = text; });
  }

  CLI::Option* add_number(const std::string& name, const std::string& syntax, auto& target,
                          int least, int most, const std::string& help) {
    return add_value(name, syntax, help, [=, &target](const std::string& text) {
      target = static_cast<int>(parse_number(name, text, least, most));
    });
  }

  CLI::Option* add_path(const std::string& name, const std::string& syntax, auto& target,
                        const std::string& help) {
    return add_value(name, syntax, help, [=, &target](const std::string& text) {
      if (text.empty()) refuse(name + " needs a name, and not an empty text");
      target = text;
    });
  }

  // Sets the variables. Bad usage throws an Error, and --help throws CLI::CallForHelp.
  void read(const std::vector<std::string>& examples);

  // The text of --help, wrapped to a width. Examples are not, so that they can be copied.
  [[nodiscard]] std::string help_text(std::size_t columns) const;

 private:
  [[noreturn]] void refuse_extra_word(const std::string& word) const;

  std::vector<std::string> words_;
};

// A line of help: a term and its meaning, which begins at `indent`.
std::string help_entry(const std::string& term, const std::string& meaning, std::size_t indent,
                       std::size_t columns);

// Refuses a word that `command` does not know, and names the known one that was probably meant.
[[noreturn]] void refuse_unknown(const std::string& word, const std::vector<std::string>& known,
                                 const std::string& command);

}  // namespace merels
