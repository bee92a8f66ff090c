#include "tools/cli/welcome.hpp"

#include <cstdio>

#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/database_options.hpp"

namespace merels {
namespace {

// The solver writes the start's table last.
bool is_solved(const Database& database) {
  return database.store().has({subspace_of(start_position(database.rules()))});
}

}  // namespace

int lead_to_board() {
  tell("Merels solves and plays Nine Men's Morris. For its other uses, run: merels --help\n\n");
  if (!is_solved(DatabaseOptions().open())) {
    tell_message(
        "First it must solve the game. That is done once, and takes about a minute, 3 GB of memory "
        "and 3 GB of disk. If you stop it, it carries on the next time.");
    if (!wait_for_enter("Press Enter to begin, or close this window.")) return 0;
    run_command({"solve"});
  }
  tell("\nThe board opens in your browser. Keep this window open while you play.\n");
  try {
    return run_command({"serve", "--open"});
  } catch (const Error& error) {
    if (error.fault() != Fault::system) throw;
    // The usual port may be taken, and this user cannot name another.
    return run_command({"serve", "--open", "--port", "0"});
  }
}

bool wait_for_enter(std::string_view request) {
  tell_message(request);
  int typed = 0;
  while (typed != '\n' && typed != EOF) typed = std::getchar();
  return typed != EOF;
}

}  // namespace merels
