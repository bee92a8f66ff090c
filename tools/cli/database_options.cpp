#include "tools/cli/database_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "db/query/open.hpp"
#include "db/table/folder_for.hpp"
#include "game/rule_table.hpp"
#include "system/io/user.hpp"
#include "system/machine/limits.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

// "standard (default), no-flying, ... or morabaraba"
std::string rule_set_names() {
  std::string names = fmt::format("{} (default)", rule_sets.front().name);
  for (std::size_t i = 1; i < rule_sets.size(); ++i) {
    names += i + 1 < rule_sets.size() ? ", " : " or ";
    names += rule_sets.at(i).name;
  }
  return names;
}

// Returns the database's `own` rules or, if it has no tables yet, the `given` ones. Throws if the
// two disagree.
Rules agreed_rules(const std::filesystem::path& path, const std::optional<Rules>& own,
                   const std::optional<Rules>& given) {
  if (own && given && *own != *given) {
    throw Error(Fault::bad_input,
                fmt::format("the database in {} has the rules '{}', not '{}'; leave the rules out, "
                            "or choose another folder with --db",
                            path.string(), describe(*own), describe(*given)));
  }
  return own.value_or(given.value_or(Rules()));
}

}  // namespace

Option folder_option() {
  return {"--db", "PATH",
          "A folder or compact file (default: $MERELS_DB, else in your data folder)"};
}

Option force_option() {
  return {"--force", "", "Replace a regular file even if its contents are lost"};
}

std::vector<Option> rule_options() {
  std::vector<Option> options = {{"--rules", "NAME", rule_set_names()}};
  for (const RuleSwitch& rule : rule_switches()) {
    options.push_back({"--" + rule.name, rule.syntax(), rule.help});
  }
  return options;
}

std::optional<Rules> given_rules(const Arguments& arguments) {
  const std::vector<Option> options = rule_options();
  const auto given = [&](const Option& option) { return arguments.has(option.name); };
  if (std::none_of(options.begin(), options.end(), given)) return std::nullopt;

  const std::optional<std::string> name = arguments.text("--rules");
  Rules rules = name ? parse_rules(*name) : Rules();
  for (const RuleSwitch& rule : rule_switches()) {
    if (const auto value = arguments.text("--" + rule.name)) rule.set(rules, *value);
  }
  check_rules(rules);
  return rules;
}

std::filesystem::path database_path(const Arguments& arguments) {
  if (const std::optional<std::string> given = arguments.text("--db")) {
    if (given->empty()) throw Error(Fault::bad_input, "--db needs the name of a folder or file");
    return *given;
  }
  if (const std::optional<std::string> given = environment("MERELS_DB")) return *given;
  return usual_folder(given_rules(arguments).value_or(Rules()));
}

Database open_database(const Arguments& arguments, std::size_t cache_bytes) {
  const std::optional<Rules> given = given_rules(arguments);
  const std::filesystem::path path = database_path(arguments);
  if (cache_bytes != default_cache_bytes) {
    cache_bytes = std::min<std::uint64_t>(cache_bytes, free_memory() / 2);
  }
  const std::shared_ptr<const Store> store = open_store(path, cache_bytes);
  return Database(store, agreed_rules(store->path(), store->rules(), given));
}

Location locate(const Arguments& arguments) {
  const std::optional<Rules> given = given_rules(arguments);
  const std::filesystem::path path = database_path(arguments);
  if (is_compact_path(path)) {
    throw Error(Fault::bad_input,
                path.string() +
                    " is a file, and this command needs a folder of tables: a compact "
                    "file can only be read. Name a folder with --db");
  }
  if (names_absent_database_file(path)) {
    refuse(path.string() +
           " is a name for a file, and this command needs a folder of tables. Name a folder with "
           "--db; 'merels pack' then makes a compact file from it");
  }
  Folder folder(path);
  const Rules rules = agreed_rules(path, folder.rules(), given);
  return {std::move(folder), rules};
}

std::filesystem::path usual_folder(const Rules& rules) { return folder_for(data_folder(), rules); }

}  // namespace merels
