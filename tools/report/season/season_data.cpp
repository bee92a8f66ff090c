#include "tools/report/season/season_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/io/json_values.hpp"
#include "system/io/output.hpp"

namespace merels {
namespace {

Json rate_json(const MoveCount& count) {
  const std::optional<double> rate = count.per_hundred();
  return rate ? Json(std::round(*rate * 100) / 100) : Json();
}

void add_counts(Json& object, const std::string& prefix, const MoveCount& count) {
  object[prefix + "moves"] = count.moves;
  object[prefix + "mistakes"] = count.mistakes;
  object[prefix + "mistakes_per_100"] = rate_json(count);
}

Json standing_fields(const Standing& row) {
  Json object = {{"player", row.name()},        {"games", row.score.games()},
                 {"wins", row.score.wins},      {"draws", row.score.draws},
                 {"losses", row.score.losses},  {"unfinished", row.score.unfinished},
                 {"points", row.score.points()}};
  add_counts(object, "", row.both_phases());
  add_counts(object, "placing_", row.placing);
  add_counts(object, "moving_", row.moving);
  object["wins_let_slip"] = row.wins_let_slip;
  object["draws_given_away"] = row.draws_given_away;
  object["unknown_moves"] = row.unknown_moves;
  object["rules"] = text_or_null(fmt::to_string(fmt::join(row.rules, " and ")));
  return object;
}

Json opening_fields(const Opening& opening) {
  const Rules& rules = opening.rules;
  std::vector<Move> played;
  std::vector<int> times;
  for (const WrongMove& wrong : opening.played) {
    played.push_back(wrong.move);
    times.push_back(wrong.times);
  }
  return {{"position", fen(rules, opening.position)},
          {"line",
           opening.line ? Json(line_names(rules, start_position(rules), *opening.line)) : Json()},
          {"value", to_string(opening.outcome)},
          {"reached", opening.reached},
          {"mistakes", opening.mistakes},
          {"played", choice_names(rules, opening.position, played)},
          {"times_played", times},
          {"best", choice_names(rules, opening.position, opening.holding)},
          {"file", opening.file},
          {"game", opening.game},
          {"rules", describe(rules)}};
}

Json opening_row(const std::string& player, const Opening& opening) {
  Json object = {{"player", player}};
  object.update(opening_fields(opening));
  return object;
}

// A null is an empty cell, and the items of a list are apart by spaces.
std::string field_cell(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return value.dump();
  std::string text;
  for (const Json& item : value) text += (text.empty() ? "" : " ") + field_cell(item);
  return text;
}

// The header comes from `model`, so that it is there even if no row is.
std::string objects_csv(const CsvWriter& writer, const Json& model, const std::vector<Json>& rows) {
  Cells header;
  for (const auto& field : model.items()) header.push_back(field.key());
  std::string text = writer.line(header);
  for (const Json& row : rows) {
    Cells cells;
    std::optional<std::size_t> position;
    for (const auto& field : row.items()) {
      if (field.key() == "position") position = cells.size();
      const std::string cell = field_cell(field.value());
      cells.push_back(writer.is_raw() ? cell : printable_line(cell));
    }
    text += writer.line(cells, position);
  }
  return text;
}

}  // namespace

std::string standings_json(const std::vector<Standing>& standings) {
  std::string text;
  for (const Standing& row : standings) {
    Json object = standing_fields(row);
    object["spellings"] = row.spellings;
    Json& openings = object["openings"] = Json::array();
    for (const Opening& opening : row.openings) openings.push_back(opening_fields(opening));
    text += json_text(object);
  }
  return text;
}

std::string standings_csv(const CsvWriter& writer, const std::vector<Standing>& standings) {
  std::vector<Json> rows;
  rows.reserve(standings.size());
  for (const Standing& row : standings) rows.push_back(standing_fields(row));
  return objects_csv(writer, standing_fields({.spellings = {""}}), rows);
}

std::string openings_csv(const CsvWriter& writer, const std::vector<Standing>& standings) {
  std::vector<Json> rows;
  for (const Standing& row : standings) {
    for (const Opening& opening : row.openings) rows.push_back(opening_row(row.name(), opening));
  }
  return objects_csv(writer, opening_row("", {.position = start_position({})}), rows);
}

}  // namespace merels
