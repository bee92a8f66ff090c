#include "tools/cli/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "system/io/terminal.hpp"
#include "system/misspelling.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

[[noreturn]] void refuse_usage(const std::string& problem, const std::string& command) {
  refuse(problem + "; see '" + command + " --help'");
}

// "--threads N", "-h,--help" or "FILE..."
std::string option_term(const CLI::Option& option) {
  if (option.get_positional())
    return option.get_name() + (option.get_expected_max() > 1 ? "..." : "");
  const std::string names = option.get_name(false, true);
  return option.get_expected_max() == 0 ? names : names + " " + option.get_type_name();
}

}  // namespace

CommandLine::CommandLine(const std::string& command, const std::string& summary,
                         std::vector<std::string> words)
    : CLI::App(summary + ".", "merels " + command), words_(std::move(words)) {
  option_defaults()->disable_flag_override()->group("Options");
  set_help_flag("-h,--help", "Print this help");
}

CLI::Option* CommandLine::add_value(const std::string& name, const std::string& syntax,
                                    const std::string& help,
                                    const std::function<void(const std::string&)>& take) {
  const CLI::callback_t take_one = [take](const CLI::results_t& values) {
    take(values.front());
    return true;
  };
  return add_option(name, take_one, help, false)->type_name(syntax);
}

void CommandLine::read(const std::vector<std::string>& examples) {
  std::string text = "Examples:\n";
  for (const std::string& example : examples) text += "  " + example + "\n";
  footer(text);
  try {
    parse(std::vector(words_.rbegin(), words_.rend()));  // CLI11 takes them from the back.
  } catch (const CLI::CallForHelp&) {
    throw;
  } catch (const CLI::ParseError& error) {
    // A mistyped option is often the cause of another error, such as that one is missing.
    for (const std::string& word : remaining()) {
      if (word != "--") refuse_extra_word(word);
    }
    refuse_usage(error.what(), get_name());
  }
}

void CommandLine::refuse_extra_word(const std::string& word) const {
  if (!word.starts_with('-')) refuse_usage("unexpected argument " + quote(word), get_name());
  std::vector<std::string> known;
  for (const CLI::Option* option : get_options()) {
    if (option->nonpositional()) known.push_back(option->get_name());
  }
  refuse_unknown(word, known, get_name());
}

// CLI11's own layout differs between its versions, and that of 2.1 cannot wrap.
std::string CommandLine::help_text(std::size_t columns) const {
  std::string usage = "Usage: " + get_name() + " [OPTIONS]";
  std::string rules;
  std::string own;
  for (const CLI::Option* option : get_options()) {
    const std::string term = option_term(*option);
    if (option->get_positional()) usage += option->get_required() ? " " + term : " [" + term + "]";
    (option->get_group() == "Rules" ? rules : own) +=
        help_entry(term, option->get_description(), columns >= 60 ? 26 : 6, columns);
  }
  // The rules are the same for every command, so they come first and are the part that scrolls off.
  return wrapped(get_description(), columns) + wrapped(usage, columns) + "\nRules:\n" + rules +
         "\nOptions:\n" + own + "\n" + get_footer();
}

std::string help_entry(const std::string& term, const std::string& meaning, std::size_t indent,
                       std::size_t columns) {
  const std::string lead = "  " + term;
  if (lead.size() + 2 > indent) {
    return lead + "\n" + wrapped(meaning, columns, std::string(indent, ' '));
  }
  return wrapped(meaning, columns, fmt::format("{:<{}}", lead, indent));
}

void refuse_unknown(const std::string& word, const std::vector<std::string>& known,
                    const std::string& command) {
  const std::string name = word.substr(0, word.find('='));
  const std::string problem =
      (word.starts_with('-') ? "unknown option " : "unknown command ") + quote(name);
  if (const std::optional<std::string> meant = closest_word(name, known)) {
    refuse(problem + "; did you mean '" + *meant + "'?");
  }
  refuse_usage(problem, command);
}

}  // namespace merels
