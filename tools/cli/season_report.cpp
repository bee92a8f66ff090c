#include "tools/cli/season_report.hpp"

#include <algorithm>
#include <climits>
#include <functional>
#include <map>
#include <utility>

#include "system/io/output.hpp"
#include "tools/cli/player_choice.hpp"
#include "tools/report/season/season_data.hpp"
#include "tools/report/season/season_text.hpp"

namespace merels {
namespace {

// Text shows this many openings of a player, unless --top says otherwise. Each has a diagram.
constexpr int usual_openings = 3;

// Finds a game that was entered twice, as happens when a round's file is also part of the season's.
class RepeatedGames {
 public:
  void check(const Record& record, const std::string& file) {
    if (record.tags.empty() || record.moves.empty()) return;
    std::string text;
    for (const Tag& tag : record.tags) text += tag.name + '\n' + tag.value + '\n';
    for (const WrittenMove& move : record.moves) text += move.text + ' ';
    const auto [first, is_new] = places_.try_emplace(
        std::hash<std::string>()(text), file + ", game " + std::to_string(record.number));
    if (is_new) return;
    warn_of_game(file, record,
                 "it has the same tags and moves as " + first->second + "; both count");
  }

 private:
  std::map<std::size_t, std::string> places_;  // by the hash of a game's tags and moves
};

void print_standings(const Arguments& arguments, const CsvWriter& writer,
                     const std::vector<Standing>& standings) {
  if (arguments.has("--json")) return print(standings_json(standings));
  if (arguments.has("--csv")) {
    return print(arguments.has("--openings") ? openings_csv(writer, standings)
                                             : standings_csv(writer, standings));
  }
  print(standings_text(standings));
  if (!arguments.has_any({"--openings", "--player", "--top"})) return;
  for (const Standing& standing : standings) print(openings_text(standing));
}

}  // namespace

int report_season(Databases databases, const Arguments& arguments) {
  arguments.exclude("--csv", {"--json"});
  const bool as_text = !arguments.has_any({"--csv", "--json"});
  const std::size_t top =
      arguments.number("--top", 1, INT_MAX).value_or(as_text ? usual_openings : INT_MAX);
  const CsvWriter writer(arguments, databases.main.rules());

  GameFiles files(std::move(databases), arguments);
  const PlayerChoice players(arguments);
  Season season;
  RepeatedGames repeats;
  const bool any = players.review(files, [&](const Review& review, const std::string& file) {
    for (const Colour colour : {white, black}) {
      if (players.includes(review.record, colour)) season.add(review, colour, file);
    }
    repeats.check(review.record, file);
    const std::string doubt = doubt_about_result(review);
    if (!doubt.empty()) warn_of_game(file, review.record, doubt);
  });
  if (!any) return files.status();

  std::vector<Standing> standings = season.standings();
  for (Standing& row : standings) row.openings.resize(std::min(row.openings.size(), top));
  print_standings(arguments, writer, standings);
  return files.status();
}

}  // namespace merels
