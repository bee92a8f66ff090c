// `merels season`: sums up the games of many players.
#include <algorithm>
#include <climits>
#include <functional>
#include <map>

#include "system/io/output.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/season/season_report.hpp"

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

struct SeasonOptions {
  GameInput input;
  std::optional<int> top;
  CsvGuard guard = CsvGuard::text;
  bool openings = false;
  bool csv = false;
  bool json = false;
};

void print_standings(const SeasonOptions& options, const Rules& rules,
                     std::vector<Standing> standings) {
  const std::size_t top =
      options.top.value_or(options.csv || options.json ? INT_MAX : usual_openings);
  for (Standing& row : standings) row.openings.resize(std::min(row.openings.size(), top));
  if (options.json) return print(standings_json(standings));
  if (options.csv) {
    const CsvWriter writer(options.guard, rules);
    return print(options.openings ? openings_csv(writer, standings)
                                  : standings_csv(writer, standings));
  }
  print(standings_text(standings));
  if (!options.openings && !options.input.players.name && !options.top) return;
  for (const Standing& standing : standings) print(openings_text(standing));
}

}  // namespace

int run_season(CommandLine& line, const DatabaseOptions& where) {
  SeasonOptions options;
  add_game_files(line, options.input, "Game records; - is standard input")->required();
  line.add_text("--player", "NAME", options.input.players.name,
                "Only this player, with the openings");
  line.add_flag("--openings", options.openings,
                "Show the openings in which each player goes wrong");
  line.add_number("--top", "N", options.top, 1, INT_MAX,
                  "Openings per player (default: 3 in text, else all)");
  line.add_flag("--csv", options.csv, "Print the table, or with --openings those, as CSV");
  line.add_flag("--json", options.json, "Print a JSON object for each player, a line each")
      ->excludes("--csv");
  add_csv_guard(line, options.guard);
  line.read({"merels season club.txt", "merels season rounds/*.txt --player Ada",
             "merels season club.txt --csv > table.csv"});

  GameFiles files(where, options.input);
  Season season;
  RepeatedGames repeats;
  const bool any = files.review([&](const Review& review, const std::string& file) {
    for (const Colour colour : {white, black}) {
      if (options.input.players.includes(review.record, colour)) season.add(review, colour, file);
    }
    repeats.check(review.record, file);
    const std::string doubt = doubt_about_result(review);
    if (!doubt.empty()) warn_of_game(file, review.record, doubt);
  });
  if (any) print_standings(options, files.rules(), season.standings());
  return files.status();
}

}  // namespace merels
