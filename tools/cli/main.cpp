// Turns the command line into a call of one subcommand, and its errors into an exit status.
#include <CLI/CLI.hpp>
#include <csignal>
#include <filesystem>
#include <new>
#include <sstream>

#include "db/system/file.hpp"
#include "db/table/table_format.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/location.hpp"
#include "tools/io/advice.hpp"
#include "tools/io/output.hpp"

namespace merels {
namespace {

// Prints the footer as it is, where newer versions of CLI11 would reflow the examples.
struct HelpFormatter : CLI::Formatter {
  std::string make_footer(const CLI::App* /*app*/) const override { return ""; }

  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    std::string help = Formatter::make_help(app, name, mode);
    help.erase(help.find_last_not_of(" \n") + 1);
    return help + "\n\n" + app->get_footer() + "\n";
  }
};

std::vector<Command> all_commands() {
  return {solve_subcommand(),  probe_subcommand(), stats_subcommand(),  info_subcommand(),
          verify_subcommand(), pack_subcommand(),  sample_subcommand(), analyse_subcommand(),
          engine_subcommand(), serve_subcommand(), plan_subcommand()};
}

std::string examples_text(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  " + example;
  return text;
}

void declare(CLI::App& parser, const Option& option, const std::string& group) {
  CLI::Option* const added =
      option.value.empty()
          ? parser.add_flag(option.name, option.help)->disable_flag_override()
          : parser.add_option(option.name, option.help)->type_name(option.value)->expected(1);
  if (option.value.ends_with("...")) added->expected(1, -1)->allow_extra_args();
  added->group(group);
}

void declare(CLI::App& program, const Command& command) {
  CLI::App& parser = *program.add_subcommand(command.name, command.summary);
  const std::string main_group = parser.get_help_ptr()->get_group();
  for (const Option& option : command.options) declare(parser, option, main_group);
  declare(parser, folder_option(), main_group);
  for (const Option& option : rule_options()) declare(parser, option, "Rules");
  parser.footer(examples_text(command.examples));
}

void declare(CLI::App& program, const std::vector<Command>& commands) {
  program.set_version_flag("--version", "merels " MERELS_VERSION " (table format " +
                                            std::to_string(format_version) + ")");
  program.require_subcommand(0, 1);
  program.formatter(std::make_shared<HelpFormatter>());
  program.get_formatter()->column_width(36);
  std::vector<std::string> examples;
  for (const Command& command : commands) {
    declare(program, command);
    examples.push_back(command.examples.front());
  }
  program.footer(examples_text(examples) +
                 "\n\n'merels COMMAND --help' gives a command's options and more examples.\n"
                 "Exit status: 0 done, 1 failed, 2 bad usage or input, 3 a table is missing.");
}

Arguments arguments_of(const CLI::App& parser) {
  Arguments arguments;
  for (const CLI::Option* option : parser.get_options()) {
    for (const std::string& value : option->results()) arguments.add(option->get_name(), value);
  }
  return arguments;
}

// GBGP clients start an engine with no arguments, so a copy of the program is named for that
// command.
std::vector<const char*> command_line(int argc, const char* const* argv) {
  std::vector<const char*> line(argv, argv + argc);
  if (argc > 0 && std::filesystem::path(argv[0]).filename().string().starts_with("merels-engine")) {
    line.insert(line.begin() + 1, "engine");
  }
  return line;
}

int run(int argc, const char* const* argv) {
  const std::vector<Command> commands = all_commands();
  CLI::App program("Solves Nine Men's Morris and looks positions up.", "merels");
  declare(program, commands);
  try {
    const std::vector<const char*> line = command_line(argc, argv);
    program.parse(static_cast<int>(line.size()), line.data());
  } catch (const CLI::Success& request) {  // --help or --version
    std::ostringstream answer;
    program.exit(request, answer);
    print(answer.str());
    return 0;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = program.get_subcommands();
    const std::string name = chosen.empty() ? "" : chosen.front()->get_name() + " ";
    throw Error(Fault::bad_input, error.what() + ("; see 'merels " + name + "--help'"));
  }
  for (const Command& command : commands) {
    const CLI::App& parser = *program.get_subcommand(command.name);
    if (parser.parsed()) return command.run(arguments_of(parser));
  }
  tell(program.help());
  return exit_status(Fault::bad_input);
}

int fail(Fault fault, std::string_view message) {
  tell("merels: ");
  tell(message);
  tell("\n");
  return exit_status(fault);
}

int run_and_report(int argc, const char* const* argv) {
  // With this signal ignored, a limit on file sizes fails the write, like a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    reserve_standard_streams();
    const int status = run(argc, argv);
    flush_output();
    return status;
  } catch (const Error& error) {
    return fail(error.fault(), with_advice(error));
  } catch (const std::bad_alloc&) {
    return fail(Fault::system, "out of memory");
  } catch (const std::exception& error) {
    return fail(Fault::system, error.what());
  }
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) { return merels::run_and_report(argc, argv); }
