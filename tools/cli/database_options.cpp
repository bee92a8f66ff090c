#include "tools/cli/database_options.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "db/query/open.hpp"
#include "db/table/folder_for.hpp"
#include "game/rule_table.hpp"
#include "system/environment.hpp"
#include "system/io/user.hpp"
#include "system/machine/limits.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

// "standard (default), no-flying, ... or morabaraba"
std::string rule_set_names() {
  std::vector<std::string> names;
  names.reserve(rule_sets.size());
  for (const auto& set : rule_sets) names.emplace_back(set.name);
  names.front() += " (default)";
  return listed(names, "or");
}

// Opens the database of each rule set once. find() gives null if there is none.
class OtherDatabases {
 public:
  const Database* find(const Rules& rules) {
    const std::lock_guard lock(mutex_);
    const PackedRules key = packed(rules);
    if (!opened_.contains(key)) opened_.emplace(key, open(rules));
    return opened_.at(key).get();
  }

 private:
  static std::unique_ptr<const Database> open(const Rules& rules) {
    const std::shared_ptr<const Store> store = open_store(folder_for(data_folder(), rules));
    if (store->rules() != rules) return nullptr;
    return std::make_unique<const Database>(Database(store));
  }

  std::mutex mutex_;
  std::map<PackedRules, std::unique_ptr<const Database>> opened_;
};

}  // namespace

void DatabaseOptions::declare(CommandLine& line) {
  line.add_path("--db", "PATH", path_,
                "A folder or compact file (default: $MERELS_DB, else in your data folder)");
  line.add_value("--rules", "NAME", rule_set_names(),
                 [this](const std::string& name) { rules_ = parse_rules(name); })
      ->group("Rules");
  for (const RuleSwitch& rule : rule_switches()) {
    const auto set = [this, &rule](const std::string& value) {
      rule.set(rules_ ? *rules_ : rules_.emplace(), value);
    };
    line.add_value("--" + rule.name, rule.syntax(), rule.help, set)->group("Rules");
  }
}

std::filesystem::path DatabaseOptions::path() const { return database_path(path_, rules_); }

Database DatabaseOptions::open(std::size_t cache_bytes) const {
  if (cache_bytes != default_cache_bytes) {
    cache_bytes = std::min<std::uint64_t>(cache_bytes, free_memory() / 2);
  }
  const std::shared_ptr<const Store> store = open_store(path(), cache_bytes);
  return Database(store, agreed_rules(store->path(), store->rules(), rules_));
}

Databases DatabaseOptions::open_with_others(std::size_t cache_bytes) const {
  const auto others = std::make_shared<OtherDatabases>();
  return {.main = open(cache_bytes),
          .path_named = named_path(path_).has_value(),
          .rules_named = rules_.has_value(),
          .overrules_records = rules_.has_value(),
          .other = [others](const Rules& rules) { return others->find(rules); }};
}

Location DatabaseOptions::locate() const { return locate_folder(path(), rules_); }

std::string DatabaseOptions::as_arguments(const Rules& rules) const {
  const std::optional<std::string> named = named_path(path_);
  return named ? " --db " + shell_word(*named) : rules_argument(rules);
}

}  // namespace merels
