#include "tools/web/server_routes.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <tuple>

#include "study/puzzles/generator.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/puzzles/puzzle_json.hpp"
#include "tools/report/review/record_input.hpp"
#include "tools/report/review/review.hpp"
#include "tools/report/stats_report.hpp"
#include "tools/web/api/answers.hpp"
#include "tools/web/api/limits.hpp"

namespace merels {
namespace {

constexpr std::size_t most_plies_in_request = 20'000;

// Only the first request for the statistics is slow, and the others wait for its result.
constexpr Capacity statistics_capacity = {.running = 1, .waiting = most_connections};

std::string answer_analyse(const Databases& databases, const NamedValues& parameters,
                           std::string_view body) {
  const std::optional<int> limit = parameters.number("limit", 1, longest_draw_limit);
  const Format format = format_named(parameters.text("format").value_or(""));
  RecordReader reader = records_in_bytes(body, format);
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
  for (const Review& review : review_games(databases, std::move(records), {limit, true})) {
    list += (list.empty() ? "[" : ",") + review_json(review, "");
  }
  return list + "]\n";
}

std::string answer_puzzle(const Database& database, const NamedValues& parameters,
                          std::string_view /*body*/) {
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
  return puzzle_json(database.rules(), *puzzle);
}

// The route of an answer that opens every table. That takes a moment, so it is done once.
Route kept_route(const Database& database, std::string (*make)(const Database&)) {
  const auto json = std::make_shared<std::string>();  // Only the route's one thread touches it.
  const auto answer = [&database, make, json](const NamedValues& /*parameters*/,
                                              std::string_view /*body*/) {
    require_tables(database);
    if (json->empty()) *json = make(database);
    return *json;
  };
  return api_route("GET", {}, answer, statistics_capacity);
}

std::string all_statistics_json(const Database& database) {
  return statistics_json(gather_statistics(database.store(), database.rules(), false));
}

Route file_route(const PageFile& file) {
  const std::map<std::string, std::string> types = {{".css", "text/css"},
                                                    {".html", "text/html"},
                                                    {".js", "text/javascript"},
                                                    {".svg", "image/svg+xml"}};
  const std::string& type = types.at(std::filesystem::path(file.name).extension().string());
  const Reply reply = {std::string(file.text), type + "; charset=utf-8"};
  return {"GET", [reply](const Request& /*request*/) { return Reply(reply); }};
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

Routes server_routes(const Databases& databases) {
  const Database& database = databases.main;
  Routes routes = lookup_routes(databases);
  routes["/api/puzzle"] =
      api_route("GET", {"kind", "difficulty", "seed"},
                std::bind_front(answer_puzzle, std::cref(database)), slow_capacity);
  routes["/api/analyse"] =
      api_route("POST", {"format", "limit"}, std::bind_front(answer_analyse, std::cref(databases)),
                slow_capacity);
  routes["/api/stats"] = kept_route(database, all_statistics_json);
  routes["/api/overview"] = kept_route(database, overview_json);
  for (auto& [path, route] : routes) {
    // The board has its own choice of a format, so that route's errors name no option.
    if (path != "/api/read") route = advising(route);
  }
  for (const PageFile& file : page_files()) {
    routes["/" + std::string(file.name == "index.html" ? "" : file.name)] = file_route(file);
  }
  return routes;
}

}  // namespace merels
