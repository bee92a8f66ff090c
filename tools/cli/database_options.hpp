// The options that all commands share: which database, and which rules.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "db/query/database.hpp"
#include "system/io/user.hpp"
#include "tools/cli/command.hpp"
#include "tools/report/advice.hpp"

namespace merels {

// A folder of tables, and the rules to use with it.
struct Location {
  Folder folder;
  Rules rules;  // the folder's own; or if it has no tables, those given, or the standard ones
};

Option folder_option();
std::vector<Option> rule_options();

// --force, for the commands that write the file of --to.
Option force_option();

// The rule set of --rules with the switches applied, or nothing if neither was given.
std::optional<Rules> given_rules(const Arguments& arguments);

// --db, else $MERELS_DB, else the folder for the rules in data_folder().
std::filesystem::path database_path(const Arguments& arguments);

// Opens the folder or compact file at that path. Throws Error if rules were given and it has
// others. A cache of a given size takes at most half of the free memory.
Database open_database(const Arguments& arguments, std::size_t cache_bytes = default_cache_bytes);

// The same, for a command that needs a folder: a compact file is refused.
Location locate(const Arguments& arguments);

// The folder for these rules in data_folder().
std::filesystem::path usual_folder(const Rules& rules);

}  // namespace merels
