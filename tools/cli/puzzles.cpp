// `merels puzzles`: prints puzzles with their solutions.
#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <tuple>
#include <utility>

#include "game/notation/notation.hpp"
#include "study/season/mistake_puzzles.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/io/terminal.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/puzzles/puzzle_json.hpp"
#include "tools/report/puzzles/sheet.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

constexpr int usual_puzzle_count = 12;  // two pages of a sheet
constexpr int most_puzzles = 100'000;

std::pair<int, int> difficulty_range(const std::string& given) {
  if (given == "easy") return {3, 4};
  if (given == "medium") return {5, 6};
  if (given == "hard") return {7, 8};
  if (given.find_first_not_of("0123456789-") == std::string::npos) {
    const auto [least, most] = parse_range("--difficulty", given);
    const bool fits = most <= highest_difficulty || given.ends_with('-');
    if (least >= 1 && least <= highest_difficulty && fits) return {least, most};
  }
  refuse(
      fmt::format("--difficulty takes easy, medium, hard, or a number or range within 1-{}, not {}",
                  highest_difficulty, quote(given)));
}

struct PuzzleOptions {
  GameInput input;
  std::optional<std::string> position, title;
  std::optional<int> count;
  int seed = 1;
  PuzzleFilter filter;
  bool html = false;
  bool json = false;
};

void add_puzzle_options(CommandLine& line, PuzzleOptions& options) {
  PuzzleFilter& filter = options.filter;
  CLI::Option* const files =
      add_game_files(line, options.input, "Take the puzzles from the mistakes in these games");
  line.add_text("--player", "NAME", options.input.players.name, "Only from this player's mistakes")
      ->needs(files);
  CLI::Option* const position = line.add_text("--position", "FEN", options.position,
                                              "Only the puzzle that starts at this position");
  line.add_number("--count", "N", options.count, 1, most_puzzles,
                  "How many (default: 12, or all that the games have)");
  line.add_number("--seed", "N", options.seed, 0, INT_MAX,
                  "The same seed gives the same puzzles (default: 1)")
      ->excludes(files);
  line.add_value(
      "--kind", "win|save", "Only wins, or only draws to save", [&filter](const std::string& text) {
        filter.kind = static_cast<PuzzleKind>(parse_choice("--kind", text, {"win", "save"}));
      });
  line.add_value("--phase", "placing|moving", "Only puzzles that start in this phase",
                 [&filter](const std::string& text) {
                   filter.moving_phase = parse_choice("--phase", text, {"placing", "moving"}) == 1;
                 });
  line.add_value("--difficulty", "RANGE", "Plies to look ahead, 1-9; or easy, medium or hard",
                 [&filter](const std::string& text) {
                   std::tie(filter.least_difficulty, filter.most_difficulty) =
                       difficulty_range(lower_case(text));
                 });
  line.add_flag("--html", options.html, "Print a sheet for a browser to print");
  line.add_text("--title", "TEXT", options.title, "The heading of that sheet")->needs("--html");
  line.add_flag("--json", options.json, "Print a JSON object for each puzzle, a line each")
      ->excludes("--html");
  position->excludes("FILE", "--count", "--seed", "--kind", "--phase", "--difficulty");
}

void warn_if_partial(const Database& database) {
  // The last table that is missing is named, since solving that one also makes those before it.
  const std::vector<TableId> all = all_tables(database.rules(), Metric::outcome);
  const auto missing = std::find_if(all.rbegin(), all.rend(),
                                    [&](const TableId& id) { return !database.store().has(id); });
  if (missing == all.rend()) return;
  tell_message("merels: warning: the puzzles come from a part of the game only: " +
               with_advice(missing_from(database.store(), database.rules(), *missing)));
}

Sheet new_puzzles(const Database& database, const PuzzleOptions& options) {
  const int count = options.count.value_or(usual_puzzle_count);
  PuzzleGenerator generator(database, options.seed, options.filter, on_all_cores());
  require_tables(database);
  Sheet sheet;
  ProgressMeter progress("Finding puzzles", ProgressMeter::Shown::on_terminal);
  while (std::ssize(sheet) < count) {
    std::optional<Puzzle> puzzle =
        generator.next([&] { progress.update(static_cast<double>(sheet.size()) / count); });
    if (!puzzle) break;
    sheet.push_back({database.rules(), std::move(*puzzle)});
  }
  progress.clear();
  const std::string advice = "; another --kind, --phase or --difficulty may give more";
  if (sheet.empty()) refuse("no such puzzle was found" + advice);
  if (std::ssize(sheet) < count) {
    tell_message(fmt::format("merels: warning: only {} of {} puzzles were found{}", sheet.size(),
                             count, advice));
  }
  warn_if_partial(database);
  return sheet;
}

std::string why_no_puzzle(const Database& database, const Position& position) {
  std::string end = ending_text(database.rules(), position);
  if (!end.empty()) return end;
  if (position.pending_captures > 0) return "a capture is pending";
  const Outcome outcome = database.value(position).outcome;
  if (outcome == Outcome::loss) return "it is lost, whatever is played";
  const std::size_t keeping = database.keeping_moves(position).size();
  if (keeping == legal_moves(database.rules(), position).size()) return "no move is wrong";
  if (only_moves(database, position, outcome).empty()) {
    return fmt::format("{} moves keep the {}", keeping, to_string(outcome));
  }
  return fmt::format("its line of only moves repeats, or has more than {}", longest_solution);
}

Sheet given_puzzle(const Database& database, const std::string& text) {
  const Position position = parse_position(database.rules(), text);
  std::optional<Puzzle> puzzle = puzzle_at(database, position);
  if (!puzzle) refuse("no puzzle starts at this position: " + why_no_puzzle(database, position));
  return {{database.rules(), std::move(*puzzle)}};
}

// "Ada - Bo, move 12 (club.txt, game 3)"
std::string puzzle_source(const Review& review, std::size_t ply, const std::string& file) {
  const Record& record = review.record;
  const std::string number = move_number(review, ply);
  return fmt::format("{} - {}, move {} ({}, game {})", player_name(record, white),
                     player_name(record, black), number.substr(0, number.find('.')), file,
                     record.number);
}

Sheet puzzles_from_games(GameFiles& files, const PuzzleOptions& options) {
  MistakePuzzles mistakes;
  const bool any = files.review([&](const Review& review, const std::string& file) {
    for (std::size_t i = 0; i < review.plies.size(); ++i) {
      const ReviewedPly& ply = review.plies[i];
      if (ply.mistake() && options.input.players.includes(review.record, ply.position.turn) &&
          options.filter.admits(ply.position, ply.before().outcome)) {
        mistakes.add(review, i, puzzle_source(review, i, file));
      }
    }
  });
  if (!any) return {};
  ProgressMeter solving("Finding solutions", ProgressMeter::Shown::on_terminal);
  mistakes.solve([&](double share) { solving.update(share); },
                 [&](const MissingTable& table) {
                   solving.clear();
                   files.complain_of_table(with_advice(table));
                 });
  solving.clear();
  ProgressMeter rating("Rating puzzles", ProgressMeter::Shown::on_terminal);
  Sheet sheet = mistakes.sheet(options.filter, options.count.value_or(most_puzzles),
                               [&](double share) { rating.update(share); });
  rating.clear();
  tell_message(
      fmt::format("merels: {}, from {} with a mistake, {} of them with only one right move",
                  counted(sheet.size(), "puzzle", "puzzles"),
                  counted(mistakes.positions(), "position", "positions"), mistakes.solved()));
  return sheet;
}

void print_sheet(const Sheet& sheet, const PuzzleOptions& options) {
  if (sheet.empty()) return;
  if (options.json) {
    for (const SheetPuzzle& entry : sheet) {
      print(puzzle_json(entry.rules, entry.puzzle, entry.source));
    }
  } else if (options.html) {
    // The record spells the name better than someone who types it in haste.
    const std::string& player = sheet.front().player;
    const bool personal = options.input.players.name && !player.empty();
    const std::string usual = personal ? "Puzzles for " + player : "Morris puzzles";
    print(sheet_html(sheet, options.title.value_or(usual)).source());
  } else {
    print(sheet_text(sheet));
  }
}

}  // namespace

int run_puzzles(CommandLine& line, const DatabaseOptions& where) {
  PuzzleOptions options;
  add_puzzle_options(line, options);
  line.read({"merels puzzles --count 30 --seed 7 --html > sheet.html",
             "merels puzzles --kind win --difficulty easy",
             "merels puzzles club.txt --player Ada"});

  if (options.input.paths.empty()) {
    const Database database = where.open();
    print_sheet(options.position ? given_puzzle(database, *options.position)
                                 : new_puzzles(database, options),
                options);
    return 0;
  }
  // Mistakes make puzzles of every difficulty, unless one is asked for.
  if (line.count("--difficulty") == 0) {
    options.filter.least_difficulty = 1;
    options.filter.most_difficulty = highest_difficulty;
  }
  GameFiles files(where, options.input);
  print_sheet(puzzles_from_games(files, options), options);
  return files.status();
}

}  // namespace merels
