// `merels find`: lists every position that meets some conditions, once up to symmetry.
#include "db/query/open.hpp"
#include "study/search/find/finder.hpp"
#include "system/io/output.hpp"
#include "system/machine/threads.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/row_printer.hpp"

namespace merels {
namespace {

void note_unshared(std::set<Subspace> chosen, const Rules& other) {
  for (const Subspace& subspace : subspaces(other)) chosen.erase(subspace);
  if (chosen.empty()) return;
  tell("Note: the second game lacks " + std::to_string(chosen.size()) +
       " of these subspaces, such as " + to_string(*chosen.begin()) +
       ", so they cannot be compared.\n");
}

}  // namespace

int run_find(CommandLine& line, const DatabaseOptions& where) {
  NamedValues conditions;
  std::optional<std::string> other_path;
  bool only_count = false;
  bool table = false;
  CsvGuard guard = CsvGuard::text;
  add_conditions(line, find_conditions(), conditions);
  line.add_path("--differs", "DB", other_path,
                "Only where this second database gives another value");
  line.add_flag("--total", only_count, "Print only the number of matches");
  line.add_flag("--table", table, "With --differs, count each pair of values in each subspace")
      ->needs("--differs")
      ->excludes("--total", "--longest", "--first");
  add_csv_guard(line, guard);
  line.read({"merels find --subspace 5-4 --zugzwang --longest",
             "merels find --subspace 6-4 --value win --best-moves 1 --first 20",
             "merels find --subspace '*-3' --mover a7,d7 --empty g7 --total",
             "merels find --differs other-db --table > changes.csv"});

  const Database database = where.open(label_cache_bytes);
  FindQuery query = read_find_query(database.rules(), conditions);
  query.only_count = only_count;
  if (other_path) {
    const std::shared_ptr<const Store> store = open_store(*other_path);
    // Without tables its rules are unknown, so there is nothing to offer to solve.
    if (!store->rules()) {
      throw Error(Fault::missing_table, "there are no tables in " + store->path().string() +
                                            "; 'merels info' lists your databases");
    }
    query.differs_from.emplace(store);
  }
  if (table) {
    print_value_changes(database, query);
    note_unshared(query.filter.subspaces, query.differs_from.value().rules());
    return 0;
  }
  Finder finder(database, query, on_all_cores());
  if (query.differs_from) note_unshared(query.filter.subspaces, query.differs_from->rules());
  if (only_count) {
    print_row_count(finder, "Searching");
  } else {
    print_rows(finder, {database.rules(), guard, query.differs_from}, "Searching");
    if (finder.found() == 0) tell("No position meets all these conditions.\n");
  }
  return 0;
}

}  // namespace merels
