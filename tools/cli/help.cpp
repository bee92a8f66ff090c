#include "tools/cli/help.hpp"

#include <fmt/format.h>

#include <string_view>

#include "system/io/terminal.hpp"
#include "tools/cli/database_options.hpp"

namespace merels {
namespace {

// A term and its meaning, which begins at `indent`. A longer term gets a line to itself.
std::string help_entry(const std::string& term, std::string_view meaning, std::size_t indent,
                       std::size_t columns) {
  const std::string lead = "  " + term;
  if (lead.size() + 2 > indent) {
    return lead + "\n" + wrapped(meaning, columns, std::string(indent, ' '));
  }
  return wrapped(meaning, columns, fmt::format("{:<{}}", lead, indent));
}

// "--threads N", "--json" or "FILE..."
std::string option_term(const Option& option) {
  if (!option.name.starts_with('-')) {
    return option.value.ends_with("...") ? option.name + "..." : option.name;
  }
  return option.value.empty() ? option.name : option.name + " " + option.value;
}

std::string options_help(const std::vector<Option>& options, std::size_t columns) {
  const std::size_t indent = columns >= 60 ? 26 : 6;
  std::string text;
  for (const Option& option : options) {
    text += help_entry(option_term(option), option.help, indent, columns);
  }
  return text;
}

std::string examples_help(const std::vector<std::string>& examples) {
  std::string text = "\nExamples:\n";
  for (const std::string& example : examples) text += "  " + example + "\n";
  return text;
}

}  // namespace

std::string program_help(const std::vector<Command>& commands, std::size_t columns) {
  constexpr std::size_t indent = 13;
  std::string text = wrapped("Merels solves Nine Men's Morris and looks positions up.", columns) +
                     "Usage: merels COMMAND [OPTIONS]\n\n";
  for (const Command& command : commands) {
    text += help_entry(command.name, command.summary, indent, columns);
  }
  return text +
         help_entry("--help", "After a command, list its options and examples", indent, columns) +
         help_entry("--version", "Print the version", indent, columns) + "\n" +
         wrapped("Examples: 'merels solve', and after that 'merels probe --moves \"d6 f4 d2\"'.",
                 columns) +
         wrapped("Exit status: 0 done, 1 failed, 2 bad usage or input, 3 a table is missing.",
                 columns);
}

std::string command_help(const Command& command, std::size_t columns) {
  std::string usage = "Usage: merels " + command.name + " [OPTIONS]";
  for (const Option& option : command.options) {
    if (!option.name.starts_with('-')) usage += " [" + option_term(option) + "]";
  }
  std::vector<Option> own = command.options;
  own.push_back(folder_option());
  own.push_back({"-h, --help", "", "Print this help"});
  // The rules are the same for every command, so they come first and are the part that scrolls off.
  return wrapped(command.summary + ".", columns) + wrapped(usage, columns) + "\nRules:\n" +
         options_help(rule_options(), columns) + "\nOptions:\n" + options_help(own, columns) +
         examples_help(command.examples);
}

}  // namespace merels
