#include "tools/web/api.hpp"

#include <mutex>

#include "game/notation/notation.hpp"
#include "game/text.hpp"
#include "tools/analysis/json.hpp"
#include "tools/io/advice.hpp"
#include "tools/io/text_input.hpp"
#include "tools/web/limits.hpp"
#include "tools/web/parameters.hpp"

namespace merels {
namespace {

constexpr std::size_t most_plies_in_request = 20'000;

// A review holds its games and its reply in memory, and competes with probes for the processor.
constexpr Capacity analyse_capacity = {.running = 2, .waiting = 8};
// Only the first request for the statistics is slow, and the others wait for its result.
constexpr Capacity statistics_capacity = {.running = 1, .waiting = most_connections};

Reply probe(const Database& database, const Request& request) {
  const WebParameters parameters(request, {"position", "moves", "order", "limit"});
  if (!parameters.has_any({"position", "moves"})) refuse("give position=... or moves=...");
  const Rules& rules = database.rules();
  std::string start = parameters.text("position").value_or("start");
  std::replace(start.begin(), start.end(), '_', ' ');  // as Lichess allows
  const Position position =
      play_moves(rules, parse_position(rules, start), parameters.text("moves").value_or(""));
  const auto order =
      static_cast<Order>(parameters.choice("order", {"plain", "pressure"}).value_or(0));
  const std::optional<int> limit = parameters.number("limit", 1, longest_draw_limit);
  return {parameters.with_ignored(analysis_json(
      rules, {position, database.value(position), database.moves(position, order), limit}))};
}

Reply analyse(const Databases& databases, const Request& request) {
  const WebParameters parameters(request, {"limit"});
  const std::optional<int> limit = parameters.number("limit", 1, longest_draw_limit);
  RecordReader reader(decode_file(request.body));
  std::vector<Record> records;
  std::size_t plies = 0;
  while (std::optional<Record> record = reader.next()) {
    plies += record->moves.size() + 1;
    if (plies > most_plies_in_request) {
      refuse("a request may have at most 20000 plies; 'merels analyse' takes more");
    }
    records.push_back(std::move(*record));
  }
  if (records.empty()) refuse("the text holds no game");
  std::string list;
  for (const Review& review : review_games(databases, std::move(records))) {
    list += (list.empty() ? "[" : ",") + parameters.with_ignored(review_json(review, limit, ""));
  }
  return {list + "]\n"};
}

// Opening every table takes a moment, so it is done once.
class StatisticsPage {
 public:
  std::string get(const Database& database) {
    const std::lock_guard lock(mutex_);
    require_tables(database);
    if (json_.empty()) {
      json_ = statistics_json(gather_statistics(database.store(), database.rules(), false));
    }
    return json_;
  }

 private:
  std::mutex mutex_;
  std::string json_;
};

// Whoever calls the server also runs it, so errors carry the command line's advice.
Route advising(Route route) {
  route.answer = [answer = route.answer](const Request& request) {
    try {
      return answer(request);
    } catch (const Error& error) {
      throw Error(error.fault(), with_advice(error));
    }
  };
  return route;
}

}  // namespace

Routes api_routes(const Databases& databases) {
  const Database& database = databases.main;
  const auto statistics = std::make_shared<StatisticsPage>();
  const auto game = [&](const Request& asked) {
    return Reply{WebParameters(asked, {}).with_ignored(game_json(database))};
  };
  const auto stats = [&, statistics](const Request& asked) {
    return Reply{WebParameters(asked, {}).with_ignored(statistics->get(database))};
  };
  Routes routes = {
      {"/api/probe", {"GET", [&](const Request& asked) { return probe(database, asked); }}},
      {"/api/analyse",
       {"POST", [&](const Request& asked) { return analyse(databases, asked); }, analyse_capacity}},
      {"/api/game", {"GET", game}},
      {"/api/stats", {"GET", stats, statistics_capacity}}};
  for (auto& [path, route] : routes) route = advising(route);
  return routes;
}

}  // namespace merels
