// `merels info`: lists the databases on this machine.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "db/query/open.hpp"
#include "system/environment.hpp"
#include "system/io/json_values.hpp"
#include "system/io/output.hpp"
#include "system/io/user.hpp"
#include "system/machine/limits.hpp"
#include "system/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

// What `info` says about one database.
struct DatabaseInfo {
  std::filesystem::path folder = {};
  bool compact = false;             // if so, `folder` is a file
  std::optional<Rules> rules = {};  // nothing if it has no tables
  bool has_start = false;
  bool reachable = false;           // whether it has any table that `solve --reachable` adds
  Metric detail = Metric::outcome;  // the most detailed metric of any table
  std::size_t tables = 0;
  std::size_t tables_missing = 0;  // those that the whole game needs for that metric
  std::uint64_t bytes = 0;
  std::string error = {};  // why the first unreadable file cannot be read

  [[nodiscard]] bool complete() const { return rules && tables_missing == 0 && error.empty(); }
};

using Paths = std::vector<std::filesystem::path>;

// $MERELS_DB, followed by every database in the data folder.
Paths known_folders() {
  Paths folders;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(data_folder(), absent)) {
    if (entry.is_directory(absent) || entry.path().extension() == ".mrlz")
      folders.push_back(entry.path());
  }
  std::sort(folders.begin(), folders.end());
  if (const std::optional<std::string> chosen = environment("MERELS_DB")) {
    std::erase_if(folders, [&](const auto& folder) { return equivalent(folder, *chosen, absent); });
    folders.insert(folders.begin(), *chosen);
  }
  return folders;
}

// Opens every table, so that a truncated or foreign one is noticed.
void inspect(const Store& store, DatabaseInfo& info) {
  info.rules = store.rules();
  if (!info.rules) return;
  info.has_start = store.has({subspace_of(start_position(*info.rules))});
  info.reachable = !store.reachable_tables().empty();
  info.tables = store.tables().size() + store.reachable_tables().size();
  for (const TableId& id : store.tables()) info.detail = std::max(info.detail, id.metric);
  for (const TableId& id : all_tables(*info.rules, info.detail)) {
    if (!store.has(id)) ++info.tables_missing;
    if (info.reachable && !store.has(reachable_counts_of(id))) ++info.tables_missing;
  }
  for (const TableId& id : reachable_tables(*info.rules)) {
    if (info.reachable && !store.has(id)) ++info.tables_missing;
  }
  for (const std::set<TableId>* tables : {&store.tables(), &store.reachable_tables()}) {
    for (const TableId& id : *tables) {
      static_cast<void>(store.summary(id));
      if (!info.compact) info.bytes += file_size(store.path() / file_name(id));
    }
  }
  if (info.compact) info.bytes = file_size(store.path());
}

// Keeps an error in the result, so that one damaged database does not hide the others.
DatabaseInfo inspect(const std::filesystem::path& path) {
  DatabaseInfo info = {path, is_compact_path(path)};
  try {
    inspect(*open_store(path), info);
  } catch (const Error& error) {
    info.error = error.what();
  }
  return info;
}

std::string state_text(const DatabaseInfo& info, const Rules& rules) {
  if (info.complete()) return "complete";
  if (info.compact) return info.has_start ? "some distances are missing" : "endgames only";
  const TableId start = {subspace_of(start_position(rules)), attacker, info.detail,
                         info.reachable ? TableKind::reachable_counts : TableKind::values};
  return fmt::format("incomplete, {} missing; finish it with: {}{}",
                     counted(info.tables_missing, "table is", "tables are"),
                     solve_command(info.folder, rules, start),
                     info.detail == Metric::outcome ? " --distance none" : "");
}

std::string info_text(const DatabaseInfo& info) {
  constexpr std::array meanings = {"outcomes only", "plies to the next capture",
                                   "plies to the next capture and to the end"};
  const std::string heading =
      (info.compact ? "File:      " : "Folder:    ") + info.folder.string() + "\n";
  if (!info.error.empty()) return heading + "State:     unusable; " + info.error + "\n";
  if (!info.rules) return heading + "State:     no tables; make them with 'merels solve'\n";
  return heading +
         fmt::format("Rules:     {}\nDistances: {} ({})\n{}Size:      {} in {}\nState:     {}\n",
                     describe(*info.rules), distance_name(info.detail),
                     meanings.at(static_cast<std::size_t>(info.detail)),
                     info.reachable ? "Reachable: marks which positions play can reach\n" : "",
                     readable_size(info.bytes), counted(info.tables, "table", "tables"),
                     state_text(info, *info.rules));
}

std::string databases_json(const std::vector<DatabaseInfo>& databases) {
  Json list = Json::array();
  for (const DatabaseInfo& info : databases) {
    const auto if_tables = [&](const Json& value) { return info.rules ? value : Json(); };
    list.push_back({{"folder", info.folder.string()},
                    {"compact", info.compact},
                    {"rules", if_tables(describe(info.rules.value_or(Rules())))},
                    {"distance", if_tables(distance_name(info.detail))},
                    {"reachable", info.reachable},
                    {"bytes", info.error.empty() ? Json(info.bytes) : Json()},
                    {"tables", info.tables},
                    {"tables_missing", if_tables(info.tables_missing)},
                    {"complete", info.complete()},
                    {"error", text_or_null(info.error)}});
  }
  return json_text(list);
}

}  // namespace

int run_info(CommandLine& line, const DatabaseOptions& where) {
  bool json = false;
  line.add_flag("--json", json, "Print a JSON array with an object for each database");
  line.read({"merels info", "merels info --db five --json"});

  std::vector<DatabaseInfo> databases;
  for (const auto& path : where.given() ? Paths{where.open().store().path()} : known_folders()) {
    databases.push_back(inspect(path));
  }
  if (json) {
    print(databases_json(databases));
  } else if (databases.empty()) {
    print("There are no tables in " + data_folder().string() + ".\nMake them with: merels solve\n");
  } else {
    for (const DatabaseInfo& info : databases) {
      print((&info == databases.data() ? "" : "\n") + info_text(info));
    }
  }
  for (const DatabaseInfo& info : databases) {
    if (!info.error.empty()) throw Error(Fault::damaged, info.error);
  }
  return 0;
}

}  // namespace merels
