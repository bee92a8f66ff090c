// The program's entry point: runs one command, and turns its errors into an exit status.
#include <cstdio>
#include <filesystem>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "system/io/output.hpp"
#include "system/io/streams.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/cli/out_of_memory.hpp"
#include "tools/cli/parser.hpp"
#include "tools/cli/welcome.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

// In the order of --help.
std::vector<Command> all_commands() {
  return {solve_subcommand(),  probe_subcommand(),   stats_subcommand(),  info_subcommand(),
          verify_subcommand(), prove_subcommand(),   pack_subcommand(),   sample_subcommand(),
          find_subcommand(),   analyse_subcommand(), season_subcommand(), puzzles_subcommand(),
          engine_subcommand(), serve_subcommand(),   plan_subcommand()};
}

// GBGP clients start an engine without arguments, and some only by a name of their own. So a copy
// of the program is `merels engine` if its name says "engine" and it is given no command, or if it
// has a foreign name and another program starts it with no arguments.
bool stands_for_engine(const std::vector<const char*>& line) {
  if (line.empty()) return false;
  const std::string name = lower_case(std::filesystem::path(line[0]).filename().string());
  const bool named_engine = name.find("engine") != std::string::npos;
  if (line.size() > 1) return named_engine && line[1][0] == '-';
  return named_engine ||
         (!name.starts_with("merels") && !terminal_of(stdin) && !terminal_of(stdout));
}

std::vector<const char*> command_line(int argc, const char* const* argv) {
  std::vector<const char*> line(argv, argv + argc);
  if (stands_for_engine(line)) line.insert(line.begin() + 1, "engine");
  return line;
}

// Prints the message as it is, since there may be no memory left for wrapping it.
int fail_in_system(std::string_view message) {
  tell("merels: ");
  tell(message);
  tell("\n");
  return exit_status(Fault::system);
}

int run_and_report(const std::vector<const char*>& line, bool guided) {
  try {
    report_uncatchable_lack_of_memory();
    prepare_streams();
    const int status = guided ? lead_to_board() : parse_and_run(all_commands(), line);
    flush_output();
    return status;
  } catch (const Error& error) {
    tell_message("merels: " + with_advice(error));
    return exit_status(error.fault());
  } catch (const std::bad_alloc&) {
    return fail_in_system("out of memory");
  } catch (const std::exception& error) {
    return fail_in_system(error.what());
  }
}

int run_program(int argc, const char* const* argv) {
  const std::vector<const char*> line = command_line(argc, argv);
  const bool double_clicked = line.size() == 1 && has_own_console();
  const int status = run_and_report(line, double_clicked);
  if (double_clicked && status != 0) wait_for_enter("Press Enter to close this window.");
  return status;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) { return merels::run_program(argc, argv); }
