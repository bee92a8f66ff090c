#include "tools/web/api/answers.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "db/query/reachable.hpp"
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "study/play/best_line.hpp"
#include "study/play/opponent.hpp"
#include "system/not_ready.hpp"
#include "system/text.hpp"
#include "tools/report/probe/json.hpp"
#include "tools/web/api/steps.hpp"

namespace merels {
namespace {

// Each may need a block from the disk, and the route shares its threads with probes.
constexpr std::size_t most_outcomes = 200;

// The positions from the one that is given to the end of the moves.
std::vector<Position> asked_game(const Rules& rules, const NamedValues& parameters) {
  if (!parameters.has("position") && !parameters.has("moves")) {
    refuse("give position=... or moves=...");
  }
  return replay_list(rules, asked_start(rules, parameters), parameters.text("moves").value_or(""))
      .positions;
}

int asked_limit(const NamedValues& parameters) {
  return parameters.number("limit", 1, longest_draw_limit).value_or(0);
}

int asked_lookahead(const NamedValues& parameters) {
  const bool search = parameters.choice("search", {"yes", "no"}).value_or(0) == 0;
  return search ? longest_lookahead : least_lookahead;
}

std::string answer_game(const Databases& databases, const NamedValues& parameters) {
  const Position start = start_position(databases.main.rules());
  const Database& database = asked_database(databases, parameters, start);
  Json game = Json::parse(game_json(database));
  game["lasting_name"] = lasting_name(database.rules());
  return json_text(game);
}

std::string answer_moves(const Databases& databases, const NamedValues& parameters) {
  const Rules& rules = databases.main.rules();
  const Position position = asked_position(rules, parameters);
  const Json end = ending_json(rules, position);
  Json moves = Json::array();
  if (end.is_null()) {
    for (const Move& move : legal_moves(rules, position)) {
      moves.push_back(step_json(rules, position, move));
    }
  }
  return json_text({{"position", fen(rules, position)}, {"ending", end}, {"moves", moves}});
}

std::string answer_probe(const Databases& databases, const NamedValues& parameters) {
  const Position position = asked_position(databases.main.rules(), parameters);
  const Database& database = asked_database(databases, parameters, position);
  const auto order =
      static_cast<Order>(parameters.choice("order", {"plain", "pressure"}).value_or(0));
  Analysis analysis = {.position = position};
  Attempts attempts;
  attempts.run([&] { analysis.value = database.value(position); });
  attempts.run([&] { rank_moves(analysis, database, order); });
  attempts.run(
      [&] { analysis.reachable = is_reachable(database.store(), database.rules(), position); });
  attempts.require_complete();
  if (const int limit = asked_limit(parameters)) {
    check_limit(analysis, database, limit, asked_lookahead(parameters));
  }
  return analysis_json(database.rules(), analysis);
}

std::string answer_outcomes(const Databases& databases, const NamedValues& parameters,
                            std::string_view body) {
  const std::vector<std::string_view> lines = words(body, "\r\n");
  if (lines.size() > most_outcomes) {
    refuse("a request may have at most " + std::to_string(most_outcomes) + " positions");
  }
  const int limit = asked_limit(parameters);
  std::map<const Database*, DrawCheck> checks;
  Json reply = {{"outcomes", Json::array()}};
  if (limit > 0) reply["within_limit"] = Json::array();
  attempt_each(lines, [&](std::string_view line) {
    const Position position = parse_position(databases.main.rules(), line);
    const Database& database = asked_database(databases, parameters, position);
    const Value value = database.try_value(position, limit > 0 ? Metric::dtw : Metric::outcome);
    reply["outcomes"].push_back(to_string(value.outcome));
    if (limit == 0) return;
    DrawCheck& check =
        checks.try_emplace(&database, database, DrawRules{limit}, asked_lookahead(parameters))
            .first->second;
    reply["within_limit"].push_back(
        or_null(check.check({&position, 1}, value).decided_and_stands()));
  });
  return json_text(reply);
}

std::string answer_line(const Databases& databases, const NamedValues& parameters) {
  const Position position = asked_position(databases.main.rules(), parameters);
  const Database& database = asked_database(databases, parameters, position);
  const Line line = best_line(database, position);
  if (line.plies.empty() && line.end == LineEnd::missing_table) {
    throw MissingTableError(database.missing_table(position));
  }
  return json_text({{"moves", steps_json(database.rules(), position, line.plies)}});
}

std::string answer_opponent(const Databases& databases, const NamedValues& parameters) {
  const Rules& rules = databases.main.rules();
  const std::vector<Position> game = asked_game(rules, parameters);
  const int level =
      parameters.number("level", weakest_level, perfect_level).value_or(perfect_level);
  const bool repetition = parameters.choice("repetition", {"no", "yes"}).value_or(0) == 1;
  DrawCheck check(asked_database(databases, parameters, game.back()),
                  {.limit = asked_limit(parameters),
                   .repetition = repetition ? Repetition::every_position : Repetition::off},
                  asked_lookahead(parameters));
  const std::optional<ChosenMove> chosen =
      choose_move(check, game, {level, asked_seed(parameters)});
  if (!chosen) refuse("the game is over");
  Json step = step_json(rules, game.back(), chosen->move);
  step["perfect"] = chosen->perfect;
  return json_text(step);
}

}  // namespace

Position asked_start(const Rules& rules, const NamedValues& parameters) {
  std::string start = parameters.text("position").value_or("start");
  std::replace(start.begin(), start.end(), '_', ' ');  // as Lichess allows
  return parse_position(rules, start);
}

Position asked_position(const Rules& rules, const NamedValues& parameters) {
  return asked_game(rules, parameters).back();
}

const Database& asked_database(const Databases& databases, const NamedValues& parameters,
                               const Position& position) {
  return databases.under_limit(databases.main, asked_limit(parameters), position);
}

std::uint64_t asked_seed(const NamedValues& parameters) {
  return parameters.number("seed", 0, std::numeric_limits<int>::max()).value_or(0);
}

Routes lookup_routes(const Databases& databases) {
  const auto get = [&](std::vector<std::string> known, auto* answer,
                       std::optional<Capacity> capacity = {}) {
    return api_route(
        "GET", std::move(known),
        [&databases, answer](const NamedValues& parameters, std::string_view /*body*/) {
          return answer(databases, parameters);
        },
        capacity);
  };
  const auto outcomes = std::bind_front(answer_outcomes, std::cref(databases));
  const auto read = std::bind_front(answer_read, std::cref(databases.main));
  return {
      {"/api/game", get({"limit"}, answer_game)},
      {"/api/moves", get({"position", "moves"}, answer_moves)},
      {"/api/probe", get({"position", "moves", "order", "limit", "search"}, answer_probe)},
      {"/api/line", get({"position", "moves", "limit"}, answer_line, slow_capacity)},
      {"/api/why", get({"position", "moves", "move", "limit"}, answer_why, slow_capacity)},
      {"/api/openings", get({"position", "moves", "depth", "for"}, answer_openings, slow_capacity)},
      {"/api/opponent", get({"position", "moves", "level", "seed", "limit", "repetition", "search"},
                            answer_opponent)},
      {"/api/outcomes", api_route("POST", {"limit", "search"}, outcomes)},
      {"/api/read", api_route("POST", {"format", "game"}, read, slow_capacity)}};
}

}  // namespace merels
