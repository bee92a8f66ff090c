#include "tools/web/api/answers.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "db/play/best_line.hpp"
#include "db/play/opponent.hpp"
#include "db/puzzles/generator.hpp"
#include "db/system/not_ready.hpp"
#include "game/notation/notation.hpp"
#include "game/text.hpp"
#include "tools/analysis/json.hpp"
#include "tools/puzzles/puzzle_json.hpp"
#include "tools/web/api/parameters.hpp"
#include "tools/web/api/steps.hpp"

namespace merels {
namespace {

// Each may need a block from the disk, and the route shares its threads with probes.
constexpr std::size_t most_outcomes = 200;

Position asked_position(const Rules& rules, const WebParameters& parameters) {
  if (!parameters.has_any({"position", "moves"})) refuse("give position=... or moves=...");
  std::string start = parameters.text("position").value_or("start");
  std::replace(start.begin(), start.end(), '_', ' ');  // as Lichess allows
  return play_moves(rules, parse_position(rules, start), parameters.text("moves").value_or(""));
}

std::uint64_t asked_seed(const WebParameters& parameters) {
  return parameters.number("seed", 0, std::numeric_limits<int>::max()).value_or(0);
}

}  // namespace

std::string answer_game(const Database& database, const Request& request) {
  return WebParameters(request, {}).with_ignored(game_json(database));
}

std::string answer_moves(const Database& database, const Request& request) {
  const WebParameters parameters(request, {"position", "moves"});
  const Rules& rules = database.rules();
  const Position position = asked_position(rules, parameters);
  const Json end = ending_json(rules, position);
  Json moves = Json::array();
  if (end.is_null()) {
    for (const Move& move : legal_moves(rules, position)) {
      moves.push_back(step_json(rules, position, move));
    }
  }
  return parameters.with_ignored(
      json_text({{"position", fen(rules, position)}, {"ending", end}, {"moves", moves}}));
}

std::string answer_probe(const Database& database, const Request& request) {
  const WebParameters parameters(request, {"position", "moves", "order", "limit"});
  const Position position = asked_position(database.rules(), parameters);
  const auto order =
      static_cast<Order>(parameters.choice("order", {"plain", "pressure"}).value_or(0));
  const std::optional<int> limit = parameters.number("limit", 1, longest_draw_limit);
  Analysis analysis = {.position = position, .limit = limit};
  Attempts attempts;
  attempts.run([&] { analysis.value = database.value(position); });
  attempts.run([&] { analysis.moves = database.moves(position, order); });
  attempts.require_complete();
  return parameters.with_ignored(analysis_json(database.rules(), analysis));
}

std::string answer_outcomes(const Database& database, const Request& request) {
  const WebParameters parameters(request, {});
  const std::vector<std::string_view> lines = words(request.body, "\r\n");
  if (lines.size() > most_outcomes) {
    refuse("a request may have at most " + std::to_string(most_outcomes) + " positions");
  }
  Json outcomes = Json::array();
  attempt_each(lines, [&](std::string_view line) {
    const Position position = parse_position(database.rules(), line);
    outcomes.push_back(to_string(database.try_value(position, Metric::outcome).outcome));
  });
  return parameters.with_ignored(json_text({{"outcomes", outcomes}}));
}

std::string answer_line(const Database& database, const Request& request) {
  const WebParameters parameters(request, {"position", "moves"});
  Position position = asked_position(database.rules(), parameters);
  const Line line = best_line(database, position);
  if (line.plies.empty() && line.end == LineEnd::missing_table) {
    throw MissingTableError(database.missing_table(position));
  }
  Json moves = Json::array();
  for (const Move& move : line.plies) {
    moves.push_back(step_json(database.rules(), position, move));
    position = play(position, move);
  }
  return parameters.with_ignored(json_text({{"moves", moves}}));
}

std::string answer_opponent(const Database& database, const Request& request) {
  const WebParameters parameters(request, {"position", "moves", "level", "seed"});
  const Position position = asked_position(database.rules(), parameters);
  const int level =
      parameters.number("level", weakest_level, perfect_level).value_or(perfect_level);
  const std::optional<Move> move =
      opponent_move(database, position, {level, asked_seed(parameters)});
  if (!move) refuse("the game is over");
  return parameters.with_ignored(json_text(step_json(database.rules(), position, *move)));
}

std::string answer_puzzle(const Database& database, const Request& request) {
  const WebParameters parameters(request, {"kind", "difficulty", "seed"});
  PuzzleFilter filter;
  if (const auto kind = parameters.choice("kind", {"win", "save"})) {
    filter.kind = static_cast<PuzzleKind>(*kind);
  }
  if (const auto range = parameters.range("difficulty")) {
    if (range->first > highest_difficulty || range->second < 1) {
      refuse("a difficulty is from 1 to " + std::to_string(highest_difficulty));
    }
    std::tie(filter.least_difficulty, filter.most_difficulty) = *range;
  }
  const auto puzzle = PuzzleGenerator(database, asked_seed(parameters), filter).next();
  if (!puzzle) throw Error(Fault::missing_table, "no such puzzle was found in this database");
  return parameters.with_ignored(puzzle_json(database.rules(), *puzzle));
}

}  // namespace merels
