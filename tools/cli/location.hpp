// The options that all commands share: which database, and which rules.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "db/query/database.hpp"
#include "tools/cli/command.hpp"
#include "tools/io/advice.hpp"

namespace merels {

struct Location {
  Folder folder;
  Rules rules;  // the folder's own; or if it has no tables, those given, or the standard ones
};

Option folder_option();
std::vector<Option> rule_options();

// --rules with the switches on top; nothing if there are neither.
std::optional<Rules> given_rules(const Arguments& arguments);

// --db, else $MERELS_DB, else the folder for the rules in data_folder().
std::filesystem::path database_path(const Arguments& arguments);

// The folder or compact file at that path. Throws Error if rules were given and it has others.
Database open_database(const Arguments& arguments, std::size_t cache_bytes = default_cache_bytes);

// The same, for a command that needs a folder: a compact file is refused.
Location locate(const Arguments& arguments);

// Where `merels solve` puts the database of these rules, unless it is told otherwise.
std::filesystem::path usual_folder(const Rules& rules);

// Holds a database for each rule set that was solved without --db.
std::filesystem::path data_folder();

}  // namespace merels
