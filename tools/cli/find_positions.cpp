#include "tools/cli/find_positions.hpp"

#include <climits>
#include <string>

#include "game/notation/notation.hpp"
#include "study/search/find/finder.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "tools/cli/filter_options.hpp"
#include "tools/report/row_printer.hpp"

namespace merels {
namespace {

// An option that is given several times adds to its points.
Points points_option(const Arguments& arguments, const std::string& name) {
  Points points = 0;
  for (const std::string& list : arguments.all(name)) points |= parse_points(list);
  return points;
}

FindQuery read_find_query(const Rules& rules, const Arguments& arguments) {
  FindQuery query = {read_filter(rules, arguments)};
  query.best_moves = arguments.range("--best-moves");
  query.zugzwang = arguments.has("--zugzwang");
  query.pattern = {points_option(arguments, "--mover"), points_option(arguments, "--other"),
                   points_option(arguments, "--empty")};
  query.longest = arguments.has("--longest");
  query.only_count = arguments.has("--total");
  if (const std::optional<int> first = arguments.number("--first", 1, INT_MAX)) {
    query.limit = *first;
  }
  return query;
}

void note_unshared(std::set<Subspace> chosen, const Rules& other) {
  for (const Subspace& subspace : subspaces(other)) chosen.erase(subspace);
  if (chosen.empty()) return;
  tell("Note: the second game lacks " + std::to_string(chosen.size()) +
       " of these subspaces, such as " + to_string(*chosen.begin()) +
       ", so they cannot be compared.\n");
}

void show_search_progress(ProgressMeter& meter, const Finder& finder) {
  if (finder.done() || meter.seconds() < silent_seconds) return;
  meter.update(finder.share_done(), grouped(finder.found()) + " found");
}

void print_match_count(Finder& finder) {
  for (ProgressMeter meter("Searching"); !finder.done(); show_search_progress(meter, finder)) {
    finder.count_next();
  }
  print(std::to_string(finder.found()) + "\n");
}

void print_matches(Finder& finder, RowPrinter printer) {
  for (ProgressMeter meter("Searching"); !finder.done(); show_search_progress(meter, finder)) {
    const std::vector<Labelled> rows = finder.next();
    if (rows.empty()) continue;
    meter.clear();
    printer.print_rows(rows);
  }
  if (finder.found() > 0) return;
  printer.print_rows({});
  tell("No position meets all these conditions.\n");
}

}  // namespace

void find_positions(const Database& database, const std::optional<Database>& other,
                    const Arguments& arguments) {
  FindQuery query = read_find_query(database.rules(), arguments);
  query.differs_from = other;
  Finder finder(database, query, on_all_cores);
  warn_of_left_out(finder.coverage());
  if (other) note_unshared(query.filter.subspaces, other->rules());
  if (query.only_count) {
    print_match_count(finder);
  } else {
    print_matches(finder,
                  RowPrinter(database.rules(), CsvWriter(arguments, database.rules()), other));
  }
}

}  // namespace merels
