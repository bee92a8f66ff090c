// `merels season`: sums up the games of many players. The work is in tools/report/season/.
#include "tools/cli/game_files.hpp"
#include "tools/cli/other_databases.hpp"
#include "tools/cli/season_report.hpp"
#include "tools/report/csv_writer.hpp"
#include "tools/report/review/record_input.hpp"

namespace merels {
namespace {

int run_season(const Arguments& arguments) {
  require_game_files(arguments);
  return report_season(open_databases(arguments), arguments);
}

}  // namespace

Command season_subcommand() {
  return {"season",
          "Sum up many games: a table of players, and their weak openings",
          {{"FILE", "FILE...", "Game records; - is standard input"},
           format_option(),
           {"--player", "NAME", "Only this player, with the openings"},
           {"--openings", "", "Show the openings in which each player goes wrong"},
           {"--top", "N", "Openings per player (default: 3 in text, else all)"},
           {"--csv", "", "Print the table, or with --openings those, as CSV"},
           {"--json", "", "Print a JSON object for each player, a line each"},
           spreadsheet_option(),
           raw_option()},
          {"merels season club.txt", "merels season rounds/*.txt --player Ada",
           "merels season club.txt --csv > table.csv"},
          run_season};
}

}  // namespace merels
