// The options that all commands share: which database, and which rules.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "db/query/databases.hpp"
#include "db/query/location.hpp"
#include "tools/cli/command_line.hpp"

namespace merels {

class DatabaseOptions {
 public:
  // Declares --db, --rules and the rule switches. The other members are for when the line is read.
  void declare(CommandLine& line);

  // Whether any of these options was given.
  [[nodiscard]] bool given() const { return path_ || rules_; }

  // --db, else $MERELS_DB, else the folder for the rules in data_folder().
  [[nodiscard]] std::filesystem::path path() const;

  // Opens the folder or compact file at that path. Throws Error if rules were given and it has
  // others. A cache of a given size takes at most half of the free memory.
  [[nodiscard]] Database open(std::size_t cache_bytes = default_cache_bytes) const;

  // The same, for a command whose records or clients may name other rules. Their databases in the
  // data folder are opened when they are needed, which several threads may do at once.
  [[nodiscard]] Databases open_with_others(std::size_t cache_bytes = default_cache_bytes) const;

  // The same, for a command that needs a folder: a compact file is refused.
  [[nodiscard]] Location locate() const;

  // The options with which another command finds this database, with a space before them.
  // $MERELS_DB is spelled out, since it may have been set for this one command.
  [[nodiscard]] std::string as_arguments(const Rules& rules) const;

 private:
  std::optional<std::string> path_;
  std::optional<Rules> rules_;  // the rule set of --rules, with the switches applied
};

}  // namespace merels
