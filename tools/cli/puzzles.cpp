// `merels puzzles`: prints puzzles with their solutions. The work is in tools/report/puzzles/.
#include "tools/cli/other_databases.hpp"
#include "tools/cli/puzzle_report.hpp"
#include "tools/report/review/record_input.hpp"

namespace merels {
namespace {

int run_puzzles(const Arguments& arguments) {
  return report_puzzles(open_databases(arguments), arguments);
}

}  // namespace

Command puzzles_subcommand() {
  return {"puzzles",
          "Make puzzles, new or from the mistakes in your games",
          {{"FILE", "FILE...", "Take the puzzles from the mistakes in these games"},
           format_option(),
           {"--player", "NAME", "Only from this player's mistakes"},
           {"--position", "FEN", "Only the puzzle that starts at this position"},
           {"--count", "N", "How many (default: 12, or all that the games have)"},
           {"--seed", "N", "The same seed gives the same puzzles (default: 1)"},
           {"--kind", "win|save", "Only wins, or only draws to save"},
           {"--phase", "placing|moving", "Only puzzles that start in this phase"},
           {"--difficulty", "RANGE", "Plies to look ahead, 1-9; or easy, medium or hard"},
           {"--html", "", "Print a sheet for a browser to print"},
           {"--title", "TEXT", "The heading of that sheet"},
           {"--json", "", "Print a JSON object for each puzzle, a line each"}},
          {"merels puzzles --count 30 --seed 7 --html > sheet.html",
           "merels puzzles --kind win --difficulty easy", "merels puzzles club.txt --player Ada"},
          run_puzzles};
}

}  // namespace merels
