#include "tools/report/probe/json.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/io/json_values.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/explanation_json.hpp"

namespace merels {
namespace {

void add_value(Json& object, const Analysis& analysis, const CheckedValue& checked) {
  object["value"] = to_string(checked.value.outcome);
  object["dtc"] = or_null(checked.value.dtc);
  object["dtw"] = or_null(checked.value.dtw);
  if (analysis.draws) object["within_limit"] = or_null(checked.decided_and_stands());
}

Json moves_json(const Rules& rules, const Analysis& analysis) {
  const std::vector<std::size_t> firsts = first_mirror_images(rules, analysis);
  Json moves = Json::array();
  for (std::size_t i = 0; i < analysis.moves.size(); ++i) {
    const RankedMove& ranked = analysis.moves[i];
    Json move = {{"move", move_name(rules, analysis.position, ranked.move)},
                 {"position", fen(rules, play(analysis.position, ranked.move))}};
    add_value(move, analysis, analysis.checked_move(i));
    move["ends_game"] = ranked.ends_game;
    move["same_as"] = firsts[i] == i ? Json() : moves[firsts[i]]["move"];
    if (ranked.pressure) {
      move["pressure"] = std::round(ranked.pressure->score * 1000) / 1000;
      move["replies"] = ranked.pressure->replies;
      move["losing_replies"] = ranked.pressure->losing_replies;
      move["losing"] =
          choice_names(rules, play(analysis.position, ranked.move), analysis.losing_replies[i]);
    }
    moves.push_back(std::move(move));
  }
  return moves;
}

// In the order of their names, the points of a line run from one end to the other.
std::set<std::string> sorted_names(Points points) {
  std::set<std::string> names;
  for (const Point point : Each(points)) names.insert(point_name(point));
  return names;
}

Json lines_json(const std::vector<Points>& lines) {
  Json list = Json::array();
  for (const Points line : lines) list.emplace_back(sorted_names(line));
  return list;
}

Json limit_json(int plies) { return plies > 0 ? Json(plies) : Json(); }

const char* ranking_name(Metric metric) {
  constexpr std::array names = {"value", "dtc", "dtw"};
  return names.at(static_cast<std::size_t>(metric));
}

}  // namespace

std::string game_json(const Database& database) {
  const Rules& rules = database.rules();
  return json_text({{"rules", describe(rules)},
                    {"stones", rules.stones},
                    {"diagonals", rules.diagonals},
                    {"draw_after", limit_json(rules.draw_after)},
                    {"distance", distance_name(database.detail())},
                    {"start", fen(rules, start_position(rules))},
                    {"board", board_name(rules)},
                    {"capture", rules.capture_optional ? "may" : "must"},
                    {"ending_draw_after", limit_json(rules.ending_draw_after)},
                    {"points", sorted_names(rules.board().points())},
                    {"links", lines_json(rules.board().links())},
                    {"mills", lines_json(rules.board().mills())}});
}

std::string analysis_json(const Rules& rules, const Analysis& analysis) {
  const Position& position = analysis.position;
  Json object = {{"position", fen(rules, position)}, {"rules", describe(rules)}};
  add_value(object, analysis, analysis.checked_value());
  if (analysis.reachable) object["reachable"] = *analysis.reachable;
  object["moves"] = moves_json(rules, analysis);
  object["ranked_by"] = ranking_name(ranking_metric(analysis.moves));
  if (analysis.why) {
    const RankedMove& ranked = analysis.why->ranked;
    object["why"] = {{"move", move_name(rules, position, ranked.move)},
                     {"value", to_string(ranked.value.outcome)}};
    add_explanation(object["why"], rules, position, play(position, ranked.move),
                    analysis.why->explanation);
  }
  if (analysis.line) {
    constexpr std::array ends = {"game_over", "repetition", "cut_short", "missing_table"};
    object["line"] = line_names(rules, position, analysis.line->plies);
    object["line_end"] = ends.at(static_cast<std::size_t>(analysis.line->end));
    object["line_by"] = ranking_name(analysis.line->guide);
  }
  return json_text(object);
}

}  // namespace merels
