// The `find` command: lists every position that meets some conditions, once up to symmetry.
#include "study/search/labels.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/filter_options.hpp"
#include "tools/cli/find_positions.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {
namespace {

int run_find(const Arguments& arguments) {
  const Database database = open_database(arguments, label_cache_bytes);
  require_tables(database);
  std::optional<Database> other;
  if (const std::optional<std::string> path = arguments.text("--differs")) {
    if (path->empty()) refuse("--differs needs the name of a folder or file");
    Arguments location;
    location.add("--db", *path);
    other = open_database(location);
    require_tables(*other);
  }
  find_positions(database, other, arguments);
  return 0;
}

}  // namespace

Command find_subcommand() {
  return {"find",
          "List every position that meets some conditions, as CSV",
          around_filter_options(
              {}, {{"--best-moves", "RANGE", "Only with this many moves that keep the value"},
                   {"--zugzwang", "", "Only where the mover would do better by passing"},
                   {"--mover", "POINTS", "The mover has stones here, in some image: a7,d7"},
                   {"--other", "POINTS", "The other side has stones here, in that image"},
                   {"--empty", "POINTS", "These points are empty, in that image"},
                   {"--differs", "DB", "Only where this second database gives another value"},
                   {"--longest", "", "Only the matches with the longest distance"},
                   {"--first", "N", "Stop after N matches"},
                   {"--total", "", "Print only the number of matches"},
                   spreadsheet_option(),
                   raw_option()}),
          {"merels find --subspace 5-4 --zugzwang --longest",
           "merels find --subspace 6-4 --value win --best-moves 1 --first 20",
           "merels find --subspace '*-3' --mover a7,d7 --empty g7 --total"},
          run_find};
}

}  // namespace merels
