// The program's entry point: runs one command, and turns its errors into an exit status.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "system/io/output.hpp"
#include "system/io/streams.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

// GBGP clients start an engine without arguments, and some only by a name of their own. So a copy
// of the program is `merels engine` if its name says "engine" and it is given no command, or if it
// has a foreign name and another program starts it with no arguments.
bool stands_for_engine(const std::filesystem::path& program,
                       const std::vector<std::string>& words) {
  const std::string name = lower_case(program.filename().string());
  const bool named_engine = name.find("engine") != std::string::npos;
  if (!words.empty()) return named_engine && words.front().starts_with('-');
  return named_engine ||
         (!name.starts_with("merels") && !is_typed_in(stdin) && !terminal_of(stdout));
}

// An allocation may fail in a destructor, in an OpenMP task or while an exception is made. The
// program must then end with its usual message and status too, and not abort. A handler for
// std::terminate cannot always see the exception, so the failure is noted as it happens.
void report_uncatchable_lack_of_memory() {
  static std::atomic<bool> ran_out = false;
  static const std::terminate_handler usual_handler = std::get_terminate();
  std::set_new_handler([] {
    ran_out = true;
    throw std::bad_alloc();
  });
  std::set_terminate([] {
    if (!ran_out) usual_handler();
    static_cast<void>(std::fputs("merels: out of memory\n", stderr));
    std::_Exit(exit_status(Fault::system));
  });
}

// Prints the message as it is, since there may be no memory left for wrapping it.
int fail_in_system(std::string_view message) {
  tell("merels: ");
  tell(message);
  tell("\n");
  return exit_status(Fault::system);
}

// The window of a double click would close before its error could be read.
void wait_for_enter() {
  tell_message("Press Enter to close this window.");
  int typed = 0;
  while (typed != '\n' && typed != EOF) typed = std::getchar();
}

int run_and_report(const std::vector<std::string>& words) {
  try {
    report_uncatchable_lack_of_memory();
    prepare_streams();
    const int status = run_command(words);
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
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  if (argc > 0 && stands_for_engine(argv[0], words)) words.insert(words.begin(), "engine");
  const bool double_clicked = words.empty() && has_own_console();
  if (double_clicked) words = {"play"};
  const int status = run_and_report(words);
  if (double_clicked && status != 0) wait_for_enter();
  return status;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) { return merels::run_program(argc, argv); }
