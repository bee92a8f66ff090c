// `merels stats`: reports what a database holds, as text, CSV or JSON.

#include "db/query/statistics.hpp"
#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/stats_report.hpp"

namespace merels {

int run_stats(CommandLine& line, const DatabaseOptions& where) {
  bool all = false;
  bool csv = false;
  CsvGuard guard = CsvGuard::text;
  bool json = false;
  bool histograms = false;
  bool classes = false;
  bool reachable = false;
  line.add_flag("--all", all, "At a terminal, print the full report and not a summary");
  add_csv_guard(line, guard,
                line.add_flag("--csv", csv, "Print a row of counts for each subspace"));
  line.add_flag("--json", json, "Print one JSON object")->excludes("--csv");
  line.add_flag("--histograms", histograms, "Print the wins and losses at each distance, as CSV")
      ->excludes("--json");
  line.add_flag("--classes", classes, "Count positions up to the board's symmetries");
  line.add_flag("--reachable", reachable, "Count only the positions that play can reach");
  line.read({"merels stats", "merels stats --all --classes", "merels stats --csv > counts.csv",
             "merels stats --rules no-flying --json"});

  const Database database = where.open();
  require_tables(database);
  const Statistics statistics =
      gather_statistics(database.store(), database.rules(), classes, reachable);
  if (histograms) {
    if (database.detail() == Metric::outcome) {
      const Subspace last = statistics.solved.back().subspace;
      throw MissingTableError(
          missing_from(database.store(), database.rules(), {last, defender, Metric::dtc}));
    }
    print_histograms_csv(statistics);
  } else if (csv) {
    print_stats_csv(statistics, CsvWriter(guard, database.rules()));
  } else if (json) {
    print(statistics_json(statistics));
  } else if (output_screen().is_terminal && !all) {
    print_stats_summary(database, statistics, where.as_arguments(database.rules()));
  } else {
    print_stats_in_full(database.store(), statistics);
  }
  flush_output();
  for (const std::string& note : incompleteness_notes(statistics)) tell_message("Note: " + note);
  return 0;
}

}  // namespace merels
