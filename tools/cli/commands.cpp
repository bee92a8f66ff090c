#include "tools/cli/commands.hpp"

#include <algorithm>
#include <array>

#include "db/table/table_format.hpp"
#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/solving.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

struct Command {
  const char* name;
  const char* summary;
  int (*run)(CommandLine&, const DatabaseOptions&);
  bool answers = true;  // It answers a question, and so offers to solve what that needs.
};

// In the order of --help.
constexpr std::array all_commands = {
    Command{"solve", "Build a database, or finish one that was begun", run_solve},
    Command{"probe", "Give the value of a position and of every move, best first", run_probe},
    Command{"play", "Play or analyse on a board in your browser", run_play},
    Command{"stats", "Count wins, draws and losses, and list the longest wins", run_stats},
    Command{"info", "List the databases on this machine", run_info},
    Command{"verify", "Check a database: its files, and its values against the rules", run_verify,
            false},
    Command{"prove", "Write a certificate that the game is a draw", run_prove},
    Command{"pack", "Write the compact form: one small file that --db also takes", run_pack},
    Command{"sample", "Print random positions with their exact values, as CSV", run_sample},
    Command{"find", "List every position that meets some conditions, as CSV", run_find},
    Command{"analyse", "Review game records: each move's value, and the mistakes", run_analyse},
    Command{"openings", "Print a tree of the opening, or a repertoire for one side", run_openings},
    Command{"season", "Sum up many games: a table of players, and their weak openings", run_season},
    Command{"puzzles", "Make puzzles, new or from the mistakes in your games", run_puzzles},
    Command{"engine", "Play as an engine, over Sanmill's UCI or GBGP", run_engine, false},
    Command{"serve", "Serve the web board and its JSON API", run_serve},
    Command{"plan", "Say what a solve would need, or write its jobs for a cluster", run_plan},
};

const Command* command_named(const std::string& name) {
  for (const Command& command : all_commands) {
    if (name == command.name) return &command;
  }
  return nullptr;
}

std::string program_help(std::size_t columns) {
  constexpr std::size_t indent = 13;
  std::string text = wrapped("Merels solves Nine Men's Morris and looks positions up.", columns) +
                     "Usage: merels COMMAND [OPTIONS]\n\n";
  for (const Command& command : all_commands) {
    text += help_entry(command.name, command.summary, indent, columns);
  }
  return text + "\n" +
         wrapped("Examples: 'merels play', 'merels COMMAND --help' or 'merels --version'.",
                 columns) +
         wrapped("Exit status: 0 done, 1 failed, 2 bad usage or input, 3 a table is missing.",
                 columns);
}

[[noreturn]] void refuse_first_word(const std::vector<std::string>& words) {
  if (std::ranges::any_of(words, command_named)) {
    refuse("the command must come first, before " + quote(words.front()));
  }
  std::vector<std::string> known = {"--help", "--version"};
  for (const Command& command : all_commands) known.emplace_back(command.name);
  refuse_unknown(words.front(), known, "merels");
}

}  // namespace

int run_command(const std::vector<std::string>& words) {
  if (words.empty()) {
    tell(program_help(error_screen().columns));
    return exit_status(Fault::bad_input);
  }
  if (const Command* const command = command_named(words.front())) {
    CommandLine line(command->name, command->summary, {words.begin() + 1, words.end()});
    DatabaseOptions where;
    where.declare(line);
    try {
      return command->run(line, where);
    } catch (const CLI::CallForHelp&) {
      print(line.help_text(output_screen().columns));
    } catch (const MissingTableError& error) {
      if (!command->answers || !offer_to_solve(error.table())) throw;
      return run_command(words);
    }
  } else if (words.front() == "--help" || words.front() == "-h") {
    print(program_help(output_screen().columns));
  } else if (words.front() == "--version") {
    print("merels " MERELS_VERSION " (table format " + std::to_string(format_version) + ")\n");
  } else {
    refuse_first_word(words);
  }
  return 0;
}

}  // namespace merels
