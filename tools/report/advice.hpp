// Words advice for users of the command line. The layers below name no command or option in an
// error, because programs that use the library have none.
#pragma once

#include <filesystem>
#include <string>

#include "db/query/database.hpp"
#include "db/table/missing_table.hpp"
#include "system/error.hpp"

namespace merels {

// The exit status of a command that fails.
constexpr int exit_status(Fault fault) {
  if (fault == Fault::bad_input) return 2;
  return fault == Fault::missing_table ? 3 : 1;
}

// The options that choose these rules, with a space before them. Empty for the standard rules.
std::string rules_argument(const Rules& rules);

// The smallest `merels solve` command that puts this table into `folder`.
std::string solve_command(const std::filesystem::path& folder, const Rules& rules,
                          const TableId& id);

// Its --max-total, if it has one.
std::optional<int> max_total_for(const TableId& id);

// Whether a solve can put the table at its path, which must not look like that of a compact file.
bool can_be_solved(const MissingTable& table);

// The command that adds a missing table to its folder or compact file.
std::string command_for(const MissingTable& table);

// The message, followed by what the user can do about it.
std::string with_advice(const MissingTable& table);
std::string with_advice(const Error& error);

// The metric as --distance spells it.
inline std::string distance_name(Metric detail) {
  return detail == Metric::outcome ? "none" : detail == Metric::dtc ? "capture" : "end";
}

// Throws MissingTableError if the database has no tables at all.
void require_tables(const Database& database);

}  // namespace merels
