// For commands that suggest another command to run next.
#pragma once

#include <string>

#include "system/io/user.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/report/advice.hpp"

namespace merels {

// The options with which another command finds the database that `arguments` chose, with a space
// before them. $MERELS_DB is spelled out, since it may have been set for this one command.
inline std::string same_database(const Arguments& arguments, const Rules& rules) {
  if (arguments.has("--db") || environment("MERELS_DB")) {
    return " --db " + shell_word(database_path(arguments).string());
  }
  return rules_argument(rules);
}

}  // namespace merels
