// The `sample` command: prints random positions with their labels, as CSV.
#include <climits>

#include "study/search/sample/sampler.hpp"
#include "system/io/progress.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/filter_options.hpp"
#include "tools/report/row_printer.hpp"

namespace merels {
namespace {

int run_sample(const Arguments& arguments) {
  SampleRequest request;
  request.count = arguments.number("--count", 1, INT_MAX).value_or(1000);
  request.seed = arguments.number("--seed", 0, INT_MAX).value_or(1);
  request.from_play = arguments.choice("--from", {"uniform", "play"}) == 1;
  request.careless_percent = arguments.number("--careless", 0, 100).value_or(10);
  if (arguments.has("--careless") && !request.from_play) refuse("--careless needs --from play");
  const Database database = open_database(arguments, label_cache_bytes);
  require_tables(database);
  request.filter = read_filter(database.rules(), arguments);
  // Without a list of subspaces, the sample is one of the database as it is.
  if (!arguments.has("--subspace")) request.filter.partial = true;
  Sampler sampler(database, request, on_all_cores);
  warn_of_left_out(sampler.coverage());

  RowPrinter printer(database.rules(), CsvWriter(arguments, database.rules()));
  ProgressMeter meter("Sampling");
  const auto show_progress = [&](double share) {
    if (meter.seconds() >= silent_seconds) meter.update(share);
  };
  while (!sampler.done()) {
    const std::vector<Labelled> rows = sampler.next(show_progress);
    if (rows.empty()) continue;
    meter.clear();
    printer.print_rows(rows);
  }
  return 0;
}

}  // namespace

Command sample_subcommand() {
  return {"sample",
          "Print random positions with their exact values, as CSV",
          around_filter_options(
              {{"--count", "N", "How many (default: 1000)"},
               {"--seed", "N", "The same seed gives the same rows (default: 1)"},
               {"--from", "uniform|play", "All positions alike (default), or those of games"},
               {"--careless", "PERCENT", "In play, how often any move will do (default: 10)"}},
              {spreadsheet_option(), raw_option()}),
          {"merels sample --count 100000 --seed 7 > train.csv",
           "merels sample --from play --careless 20 --phase moving",
           "merels sample --subspace '*-3' --value win --dtc 20-"},
          run_sample};
}

}  // namespace merels
