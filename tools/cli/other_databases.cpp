#include "tools/cli/other_databases.hpp"

#include <map>
#include <mutex>

#include "db/query/open.hpp"
#include "game/rule_table.hpp"
#include "system/io/user.hpp"
#include "tools/cli/database_options.hpp"

namespace merels {
namespace {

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
    const std::shared_ptr<const Store> store = open_store(usual_folder(rules));
    if (store->rules() != rules) return nullptr;
    return std::make_unique<const Database>(Database(store));
  }

  std::mutex mutex_;
  std::map<PackedRules, std::unique_ptr<const Database>> opened_;
};

}  // namespace

Databases open_databases(const Arguments& arguments, std::size_t cache_bytes) {
  const auto others = std::make_shared<OtherDatabases>();
  return {.main = open_database(arguments, cache_bytes),
          .chosen = arguments.has("--db") || environment("MERELS_DB"),
          .rules_stated = given_rules(arguments).has_value(),
          .overrule = given_rules(arguments).has_value(),
          .other = [others](const Rules& rules) { return others->find(rules); }};
}

}  // namespace merels
