// `merels stats`: reports what a database holds, as text, CSV or JSON.
#include <fmt/format.h>

#include "db/query/statistics.hpp"
#include "game/notation/notation.hpp"
#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/same_database.hpp"
#include "tools/report/csv_writer.hpp"
#include "tools/report/probe/json.hpp"
#include "tools/report/stats_report.hpp"

namespace merels {
namespace {

// Selects the dtc or the dtw part of a Tally.
using Distance = std::optional<DistanceTally> Tally::*;

std::string longest_cell(const DistanceHistogram& histogram) {
  return histogram.longest ? std::to_string(histogram.longest->plies) : "";
}

void print_csv(const Statistics& statistics, const CsvWriter& csv) {
  Cells header = {"mover_board", "other_board", "mover_hand", "other_hand",
                  "wins",        "draws",       "losses"};
  if (statistics.dtw.present > 0)
    header.insert(header.end(), {"longest_win", "longest_loss", "total_plies"});
  print(csv.line(header));
  for (const auto& [subspace, tally] : statistics.solved) {
    using std::to_string;
    Cells row = {to_string(subspace.mover_board), to_string(subspace.other_board),
                 to_string(subspace.mover_hand),  to_string(subspace.other_hand),
                 to_string(tally.wins),           to_string(tally.draws),
                 to_string(tally.losses)};
    if (tally.dtw) {
      row.insert(row.end(), {longest_cell(tally.dtw->wins), longest_cell(tally.dtw->losses),
                             to_string(tally.dtw->total_plies())});
    }
    row.resize(header.size());
    print(csv.line(row));
  }
}

void print_columns(std::string_view name, std::initializer_list<std::string> cells) {
  std::string row = fmt::format("{:<12}", name);
  for (const std::string& cell : cells) row += fmt::format(" {:>19}", cell);
  print(row + "\n");
}

void print_counts(std::string_view name, const Tally& tally) {
  print_columns(name, {grouped(tally.wins), grouped(tally.draws), grouped(tally.losses)});
}

void print_longest(const Rules& rules, std::string_view name, const DistanceHistogram& histogram) {
  if (!histogram.longest) return;
  print(fmt::format("{:<12} {:>5}  {}\n", name, histogram.longest->plies,
                    fen(rules, histogram.longest->example)));
}

void print_distances(const Statistics& statistics, Distance distance, std::string_view what) {
  print(fmt::format("\nLongest wins, in plies {}\nSubspace     Plies  Example\n", what));
  for (const auto& [subspace, tally] : statistics.solved) {
    if (const auto& part = tally.*distance)
      print_longest(statistics.rules, to_string(subspace), part->wins);
  }
  const std::optional<DistanceTally>& total = statistics.total.*distance;
  if (!total) return;
  print_longest(statistics.rules, "Longest win", total->wins);
  print_longest(statistics.rules, "Longest loss", total->losses);

  print(fmt::format("\nHistogram of plies {}\n", what));
  print_columns("Plies", {"Wins", "Losses"});
  for (std::size_t plies = 0; plies < total->size(); ++plies) {
    print_columns(std::to_string(plies),
                  {grouped(total->wins.at(plies)), grouped(total->losses.at(plies))});
  }
}

void print_full_report(const Store& store, const Statistics& statistics) {
  print(fmt::format("Database: {}\nRules:    {}\n\n", store.path().string(),
                    describe(statistics.rules)));
  print_columns("Subspace", {"Wins", "Draws", "Losses"});
  for (const auto& [subspace, tally] : statistics.solved) print_counts(to_string(subspace), tally);
  print_counts("Total", statistics.total);
  if (statistics.dtc.present > 0)
    print_distances(statistics, &Tally::dtc, "to the next capture (dtc)");
  if (statistics.dtw.present > 0)
    print_distances(statistics, &Tally::dtw, "to the end of the game (dtw)");
  print("\nHow this counts\n");
  const Screen screen = output_screen();
  const std::size_t columns = screen.is_terminal ? screen.columns : SIZE_MAX;
  for (const std::string& note : counting_notes(statistics)) print(wrapped(note, columns, "- "));
}

int run_stats(const Arguments& arguments) {
  arguments.exclude("--csv", {"--json"});
  for (const std::string option : {"--spreadsheet", "--raw"}) {
    if (arguments.has(option) && !arguments.has("--csv")) refuse(option + " needs --csv");
  }
  const Database database = open_database(arguments);
  require_tables(database);
  const Statistics statistics =
      gather_statistics(database.store(), database.rules(), arguments.has("--classes"));
  if (arguments.has("--csv")) {
    print_csv(statistics, CsvWriter(arguments, database.rules()));
  } else if (arguments.has("--json")) {
    print(statistics_json(statistics));
  } else if (output_screen().is_terminal && !arguments.has("--all")) {
    print_stats_summary(database, statistics, same_database(arguments, database.rules()));
  } else {
    print_full_report(database.store(), statistics);
  }
  flush_output();
  for (const std::string& note : incompleteness_notes(statistics)) tell_message("Note: " + note);
  return 0;
}

}  // namespace

Command stats_subcommand() {
  return {"stats",
          "Count wins, draws and losses, and list the longest wins",
          {{"--all", "", "At a terminal, print the full report and not a summary"},
           {"--csv", "", "Print a row of counts for each subspace"},
           spreadsheet_option(),
           raw_option(),
           {"--json", "", "Print one JSON object"},
           {"--classes", "", "Count positions up to the board's 16 symmetries"}},
          {"merels stats", "merels stats --all --classes", "merels stats --csv > counts.csv",
           "merels stats --rules no-flying --json"},
          run_stats};
}

}  // namespace merels
