#include "tools/cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>
#include <string>

#include "db/table/table_format.hpp"
#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "system/spelling.hpp"
#include "system/text.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/help.hpp"

namespace merels {
namespace {

// The command's own options, and those that every command takes.
std::vector<Option> accepted_options(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(folder_option());
  for (const Option& option : rule_options()) options.push_back(option);
  return options;
}

void declare(CLI::App& parser, const Option& option) {
  CLI::Option* const added =
      option.value.empty()
          ? parser.add_flag(option.name, option.help)->disable_flag_override()
          : parser.add_option(option.name, option.help)->type_name(option.value)->expected(1);
  if (option.value.ends_with("...")) added->expected(1, -1)->allow_extra_args();
}

// Declaring every command's options would take a large part of a short run, so they are declared
// only for the commands that the line names.
void declare(CLI::App& program, const std::vector<Command>& commands,
             const std::vector<const char*>& line) {
  program.set_version_flag("--version", "merels " MERELS_VERSION " (table format " +
                                            std::to_string(format_version) + ")");
  program.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App& parser = *program.add_subcommand(command.name);
    if (std::find(line.begin(), line.end(), command.name) == line.end()) continue;
    for (const Option& option : accepted_options(command)) declare(parser, option);
  }
}

// Null if the line names no command.
const Command* chosen_command(const CLI::App& program, const std::vector<Command>& commands) {
  const auto chosen = std::ranges::find_if(commands, [&](const Command& command) {
    return program.get_subcommand(command.name)->parsed();
  });
  return chosen == commands.end() ? nullptr : &*chosen;
}

Arguments arguments_of(const CLI::App& parser) {
  Arguments arguments;
  for (const CLI::Option* option : parser.get_options()) {
    for (const std::string& value : option->results()) arguments.add(option->get_name(), value);
  }
  return arguments;
}

[[noreturn]] void refuse_usage(const std::string& problem, const Command* command) {
  refuse(problem + "; see 'merels " + (command != nullptr ? command->name + " " : "") + "--help'");
}

// Names the first word that the parser could not place, and the word that was probably meant.
[[noreturn]] void refuse_extra_word(const CLI::App& program, const std::vector<Command>& commands) {
  const Command* const command = chosen_command(program, commands);
  const std::string word = program.remaining(true).at(0);
  const bool is_option = word.starts_with('-');
  std::vector<std::string> known = {"--help"};
  if (command == nullptr) {
    known.emplace_back("--version");
    for (const Command& other : commands) known.push_back(other.name);
  } else if (!program.remaining().empty()) {
    refuse_usage("the command must come first, before " + quote(word), command);
  } else if (!is_option) {
    refuse_usage("unexpected argument " + quote(word), command);
  } else {
    for (const Option& option : accepted_options(*command)) {
      if (option.name.starts_with('-')) known.push_back(option.name);
    }
  }
  const std::string name = word.substr(0, word.find('='));
  const std::string problem = (is_option ? "unknown option " : "unknown command ") + quote(name);
  if (const std::optional<std::string> meant = closest_word(name, known)) {
    refuse(problem + "; did you mean '" + *meant + "'?");
  }
  refuse_usage(problem, command);
}

}  // namespace

int parse_and_run(const std::vector<Command>& commands, const std::vector<const char*>& line) {
  CLI::App program("", "merels");
  declare(program, commands, line);
  try {
    program.parse(static_cast<int>(line.size()), line.data());
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + "\n");
    return 0;
  } catch (const CLI::CallForHelp&) {
    const Command* const command = chosen_command(program, commands);
    const std::size_t columns = output_screen().columns;
    print(command != nullptr ? command_help(*command, columns) : program_help(commands, columns));
    return 0;
  } catch (const CLI::ExtrasError&) {
    refuse_extra_word(program, commands);
  } catch (const CLI::ParseError& error) {
    refuse_usage(error.what(), chosen_command(program, commands));
  }
  if (const Command* const command = chosen_command(program, commands)) {
    return command->run(arguments_of(*program.get_subcommand(command->name)));
  }
  tell(program_help(commands, error_screen().columns));
  return exit_status(Fault::bad_input);
}

}  // namespace merels
