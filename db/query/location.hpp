// Which database is meant, and under which rules, if the user may leave out the path and the rules.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "db/table/folder.hpp"

namespace merels {

// The `given` path, else $MERELS_DB.
std::optional<std::string> named_path(const std::optional<std::string>& given);

// The named path, else the folder for the rules in data_folder(). It need not exist.
std::filesystem::path database_path(const std::optional<std::string>& given,
                                    const std::optional<Rules>& rules);

// The database's `own` rules or, if it has no tables yet, the `given` or else the standard ones.
// Throws Error if the two disagree.
Rules agreed_rules(const std::filesystem::path& path, const std::optional<Rules>& own,
                   const std::optional<Rules>& given);

// A folder of tables, and the agreed rules to use with it.
struct Location {
  Folder folder;
  Rules rules;
};

// Throws Error if the path is that of a compact file, or is named like one.
Location locate_folder(const std::filesystem::path& path, const std::optional<Rules>& given);

// The extension in lower case, also where a slash follows it.
std::string ending_of(const std::filesystem::path& path);

}  // namespace merels
