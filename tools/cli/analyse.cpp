// `merels analyse`: reviews game records.
#include <string>
#include <utility>

#include "system/io/output.hpp"
#include "system/text.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/other_databases.hpp"
#include "tools/report/review/annotation.hpp"
#include "tools/report/review/player_summary.hpp"
#include "tools/report/review/record_input.hpp"
#include "tools/report/review/review_json.hpp"
#include "tools/report/review/review_text.hpp"

namespace merels {
namespace {

void print_reviews(GameFiles& files, const Arguments& arguments) {
  bool shown_any = false;
  files.review([&](const Review& review, const std::string& file) {
    if (arguments.has("--json")) return print(review_json(review, file));
    if (std::exchange(shown_any, true)) print("\n");
    print(arguments.has("--annotate") ? annotated_record(review) : review_table(review));
  });
}

void print_summary(GameFiles& files, const Arguments& arguments) {
  PlayerSummary player = {*arguments.text("--player")};
  files.review([&](const Review& review, const std::string& file) { player.add(review, file); },
               [&](const Record& record) {
                 return player.plays(white, record) || player.plays(black, record);
               });
  if (player.games == 0) {
    return files.complain(Fault::bad_input, "no game has a player called " + quote(player.name));
  }
  print(arguments.has("--json") ? summary_json(player) : summary_text(player));
}

int run_analyse(const Arguments& arguments) {
  arguments.exclude("--annotate", {"--json", "--player"});
  require_game_files(arguments);
  GameFiles files(open_databases(arguments), arguments);
  if (arguments.has("--player")) {
    print_summary(files, arguments);
  } else {
    print_reviews(files, arguments);
  }
  return files.status();
}

}  // namespace

Command analyse_subcommand() {
  return {"analyse",
          "Review game records: each move's value, and the mistakes",
          {{"FILE", "FILE...", "Game records, in any known format; - is standard input"},
           format_option(),
           {"--player", "NAME", "Sum up this player's mistakes"},
           {"--limit", "PLIES", "Review the games under this no-progress limit"},
           {"--annotate", "", "Print the records with comments added"},
           {"--json", "", "Print a JSON object for each game, a line each"}},
          {"merels analyse game.txt", "merels analyse season/*.txt --player Ada",
           "echo '1. d6 f4 2. d2 b4' | merels analyse - --json"},
          run_analyse};
}

}  // namespace merels
