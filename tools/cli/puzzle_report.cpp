#include "tools/cli/puzzle_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <tuple>
#include <utility>

#include "game/notation/notation.hpp"
#include "system/io/batch_progress.hpp"
#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/cli/mistake_puzzles.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/puzzles/puzzle_json.hpp"
#include "tools/report/puzzles/sheet_html.hpp"
#include "tools/report/puzzles/sheet_text.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

constexpr int usual_puzzle_count = 12;  // two pages of a sheet
constexpr int most_puzzles = 100'000;

std::pair<int, int> difficulty_range(const Arguments& arguments) {
  const std::string given = lower_case(*arguments.text("--difficulty"));
  if (given == "easy") return {3, 4};
  if (given == "medium") return {5, 6};
  if (given == "hard") return {7, 8};
  if (given.find_first_not_of("0123456789-") == std::string::npos) {
    const auto [least, most] = *arguments.range("--difficulty");
    const bool fits = most <= highest_difficulty || given.ends_with('-');
    if (least >= 1 && least <= highest_difficulty && fits) return {least, most};
  }
  refuse(
      fmt::format("--difficulty takes easy, medium, hard, or a number or range within 1-{}, not {}",
                  highest_difficulty, quote(given)));
}

// Mistakes make puzzles of every difficulty, unless one is asked for.
PuzzleFilter puzzle_filter(const Arguments& arguments) {
  PuzzleFilter filter;
  if (arguments.has("FILE")) {
    filter = {.least_difficulty = 1, .most_difficulty = highest_difficulty};
  }
  if (const auto kind = arguments.choice("--kind", {"win", "save"})) {
    filter.kind = kind == 0 ? PuzzleKind::win : PuzzleKind::save;
  }
  if (const auto phase = arguments.choice("--phase", {"placing", "moving"})) {
    filter.moving_phase = phase == 1;
  }
  if (arguments.has("--difficulty")) {
    std::tie(filter.least_difficulty, filter.most_difficulty) = difficulty_range(arguments);
  }
  return filter;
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

Sheet new_puzzles(const Database& database, const Arguments& arguments) {
  const int count = arguments.number("--count", 1, most_puzzles).value_or(usual_puzzle_count);
  PuzzleGenerator generator(database, arguments.number("--seed", 0, INT_MAX).value_or(1),
                            puzzle_filter(arguments), PuzzleGenerator::usual_games_per_puzzle,
                            on_all_cores);
  require_tables(database);
  Sheet sheet;
  BatchProgress progress;
  while (std::ssize(sheet) < count) {
    std::optional<Puzzle> puzzle = generator.next(
        [&] { progress.update("Finding puzzles", static_cast<double>(sheet.size()) / count); });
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

void print_sheet(const Sheet& sheet, const Arguments& arguments) {
  if (sheet.empty()) return;
  if (arguments.has("--json")) {
    for (const SheetPuzzle& entry : sheet) {
      print(puzzle_json(entry.rules, entry.puzzle, entry.source));
    }
  } else if (arguments.has("--html")) {
    // The record spells the name better than someone who types it in haste.
    const std::string& player = sheet.front().player;
    const bool personal = arguments.has("--player") && !player.empty();
    const std::string usual = personal ? "Puzzles for " + player : "Morris puzzles";
    print(sheet_html(sheet, arguments.text("--title").value_or(usual)).source());
  } else {
    print(sheet_text(sheet));
  }
}

}  // namespace

int report_puzzles(Databases databases, const Arguments& arguments) {
  arguments.exclude("--html", {"--json"});
  arguments.exclude("--position",
                    {"FILE", "--count", "--seed", "--kind", "--phase", "--difficulty"});
  arguments.exclude("--seed", {"FILE"});
  if (arguments.has("--title") && !arguments.has("--html")) refuse("--title needs --html");
  if (arguments.has("--player")) require_game_files(arguments);

  if (arguments.has("FILE")) {
    const int count = arguments.number("--count", 1, most_puzzles).value_or(most_puzzles);
    GameFiles files(std::move(databases), arguments);
    print_sheet(mistake_puzzles(files, PlayerChoice(arguments), puzzle_filter(arguments), count),
                arguments);
    return files.status();
  }
  const std::optional<std::string> position = arguments.text("--position");
  print_sheet(
      position ? given_puzzle(databases.main, *position) : new_puzzles(databases.main, arguments),
      arguments);
  return 0;
}

}  // namespace merels
