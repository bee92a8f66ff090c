#include "tools/web/api_routes.hpp"

#include <memory>

#include "tools/report/advice.hpp"
#include "tools/report/probe/json.hpp"
#include "tools/report/review/record_input.hpp"
#include "tools/web/api/answers.hpp"
#include "tools/web/api/limits.hpp"
#include "tools/web/api/parameters.hpp"

namespace merels {
namespace {

constexpr std::size_t most_plies_in_request = 20'000;

// For each route that may compute for seconds or hold whole games in memory. These compete with
// probes for the processor.
constexpr Capacity slow_capacity = {.running = 2, .waiting = 8};
// Only the first request for the statistics is slow, and the others wait for its result.
constexpr Capacity statistics_capacity = {.running = 1, .waiting = most_connections};

Reply analyse(const Databases& databases, const Request& request) {
  const WebParameters parameters(request, {"format", "limit"});
  const std::optional<int> limit = parameters.number("limit", 1, longest_draw_limit);
  const Format format = format_named(parameters.text("format").value_or(""));
  RecordReader reader = records_in_bytes(request.body, format);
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
  for (const Review& review : review_games(databases, std::move(records), limit)) {
    list += (list.empty() ? "[" : ",") + parameters.with_ignored(review_json(review, ""));
  }
  return {list + "]\n"};
}

// The route of an answer that opens every table. That takes a moment, so it is done once.
Route kept_route(const Database& database, std::string (*make)(const Database&)) {
  const auto json = std::make_shared<std::string>();  // Only the route's one thread touches it.
  const auto answer = [&database, make, json](const Request& request) {
    const WebParameters parameters(request, {});
    require_tables(database);
    if (json->empty()) *json = make(database);
    return Reply{parameters.with_ignored(*json)};
  };
  return {"GET", answer, statistics_capacity};
}

std::string all_statistics_json(const Database& database) {
  return statistics_json(gather_statistics(database.store(), database.rules(), false));
}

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
  const auto from = [&databases](auto answer) {
    return [&databases, answer](const Request& asked) { return Reply{answer(databases, asked)}; };
  };
  Routes routes = {
      {"/api/game", {"GET", from(answer_game)}},
      {"/api/moves", {"GET", from(answer_moves)}},
      {"/api/probe", {"GET", from(answer_probe)}},
      {"/api/outcomes", {"POST", from(answer_outcomes)}},
      {"/api/opponent", {"GET", from(answer_opponent)}},
      {"/api/line", {"GET", from(answer_line), slow_capacity}},
      {"/api/puzzle", {"GET", from(answer_puzzle), slow_capacity}},
      {"/api/analyse",
       {"POST", [&](const Request& asked) { return analyse(databases, asked); }, slow_capacity}},
      {"/api/stats", kept_route(database, all_statistics_json)},
      {"/api/overview", kept_route(database, overview_json)}};
  for (auto& [path, route] : routes) route = advising(route);
  // The board has its own choice of a format, so this route's errors name no option.
  routes["/api/read"] = {"POST", from(answer_read), slow_capacity};
  return routes;
}

}  // namespace merels
