// `merels analyse`: reviews game records.
#include <string>
#include <utility>

#include "system/io/output.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/printed_page.hpp"
#include "tools/report/review/review.hpp"

namespace merels {
namespace {

void print_reviews(GameFiles& files, bool json, bool annotate) {
  bool shown_any = false;
  files.review([&](const Review& review, const std::string& file) {
    if (json) return print(review_json(review, file));
    if (std::exchange(shown_any, true)) print("\n");
    print(annotate ? annotated_record(review) : review_table(review));
  });
}

void print_page(GameFiles& files, const PlayerChoice& players) {
  bool begun = false;
  files.review([&](const Review& review, const std::string& /*file*/) {
    if (!std::exchange(begun, true)) print(reviews_beginning(review).source());
    print(review_html(review, players).source());
  });
  if (begun) print(page_end().source());
}

void print_summary(GameFiles& files, const PlayerChoice& player, bool json) {
  PlayerSummary summary;
  const bool any = files.review(
      [&](const Review& review, const std::string& file) { summary.add(review, player, file); });
  if (any) print((json ? summary_json : summary_text)(player.name.value(), summary));
}

}  // namespace

int run_analyse(CommandLine& line, const DatabaseOptions& where) {
  GameInput input = {.options = {.explained = true}, .players = {.or_colour = true}};
  bool json = false;
  bool annotate = false;
  bool html = false;
  add_game_files(line, input, "Game records, in any known format; - is standard input")->required();
  line.add_text("--player", "NAME", input.players.name, "Sum up this player's mistakes");
  line.add_number("--limit", "PLIES", input.options.limit, 1, longest_draw_limit,
                  "Review the games under this no-progress limit");
  line.add_flag("--json", json, "Print a JSON object for each game, a line each");
  line.add_flag("--annotate", annotate, "Print the records with comments added")
      ->excludes("--json", "--player");
  line.add_flag("--html", html, "Print a page with a diagram at each mistake")
      ->excludes("--json", "--annotate");
  line.read({"merels analyse game.txt", "merels analyse season/*.txt --player Ada",
             "merels analyse game.txt --html > game.html",
             "echo '1. d6 f4 2. d2 b4' | merels analyse - --json"});

  GameFiles files(where, input);
  if (html) {
    print_page(files, input.players);
  } else if (input.players.name) {
    print_summary(files, input.players, json);
  } else {
    print_reviews(files, json, annotate);
  }
  return files.status();
}

}  // namespace merels
