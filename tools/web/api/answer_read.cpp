// /api/read: whatever a user pastes or opens, as a game that the board can show.
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game/notation/format.hpp"
#include "game/notation/notation.hpp"
#include "game/notation/remarks.hpp"
#include "game/notation/written_ply.hpp"
#include "game/records/replay.hpp"
#include "study/review/record_draws.hpp"
#include "study/review/record_rules.hpp"
#include "system/decoder.hpp"
#include "system/text.hpp"
#include "tools/report/review/record_input.hpp"
#include "tools/report/review/record_json.hpp"
#include "tools/web/api/answers.hpp"
#include "tools/web/api/limits.hpp"
#include "tools/web/api/steps.hpp"

namespace merels {
namespace {

// Gives each legal move of a line from record_json() the other fields of step_json().
void add_mills_and_endings(const Rules& rules, Json& line) {
  for (Json& move : line) {
    for (Json& variation : move["variations"]) add_mills_and_endings(rules, variation["moves"]);
    if (move["position"].is_null()) continue;
    const Position position = parse_position(rules, move["position"].get<std::string>());
    move["mills"] = mills_json(rules, position, read_ply(move["move"].get<std::string>()).to);
    move["ending"] = ending_json(rules, position);
  }
}

// Returns nothing if the text should be read as records. A faulty position throws its own Error.
std::optional<Position> position_in(const Rules& rules, const std::string& text, Format format) {
  const std::string bare = without_remarks(text);
  if (!names_start(bare) && !looks_like_position(bare)) return std::nullopt;
  return parse_position(rules, text, format);
}

// A record of the position alone.
Record record_at(const Rules& rules, const Position& position) {
  return {.tags = {{"FEN", fen(rules, position)}}};
}

Json reading_json(const Database& database, const Record& record) {
  // The board has one database, which also serves where a record is vague about its rules.
  const Choice choice =
      choose_database({.main = database, .path_named = true, .rules_named = true}, record);
  if (choice.database == nullptr) refuse("this game cannot be shown: " + choice.refusal.reason);
  const Rules& rules = database.rules();
  if (const std::string start = record.tag("FEN").value; !start.empty()) {
    parse_position(rules, start);  // Without its start, nothing of the game can be shown.
  }

  const Game game = replay(rules, record);
  const StatedDraws draws =
      stated_draws(record, game.positions, choice.draw_after, choice.ending_draw_after);
  const std::string conflict = draws.refusal ? draws.refusal->reason : draws.conflict_with(rules);
  if (!conflict.empty()) refuse("this game cannot be shown: " + conflict);
  std::vector<std::string> notes = choice.warnings;
  notes.insert(notes.end(), record.warnings.begin(), record.warnings.end());
  // The page can add a limit of its own to the database's, but not one for endings alone.
  const DrawRules stated = draws.rules.with_limit_of(rules);
  const DrawRules applied = DrawRules{draws.rules.limit}.with_limit_of(rules);
  if (stated.limit_for(fewest_stones) != applied.limit_for(fewest_stones)) {
    notes.push_back("the values ignore " + describe(DrawRules{0, stated.endgame_limit}) +
                    ", which the database lacks");
  }
  // Otherwise the error stands beside its move.
  if (game.error && game.moves.size() == record.moves.size()) {
    if (record.moves.empty()) refuse(game.error->reason, game.error->remedy);
    notes.push_back(game.error->reason);
  }

  Json object = Json::parse(record_json(rules, record));
  add_mills_and_endings(rules, object["moves"]);
  object["ending"] = ending_json(rules, game.positions.front());
  if (draws.states_limit && draws.rules.limit != rules.draw_after)
    object["limit"] = draws.rules.limit;
  object["result"] = record.result();
  object["first_number"] = record.moves.empty() ? 1 : record.moves.front().number.value_or(1);
  return {{"record", std::move(object)}, {"notes", notes}};
}

}  // namespace

std::string answer_read(const Database& database, const NamedValues& parameters,
                        std::string_view body) {
  const Format format = format_named(parameters.text("format").value_or(""));
  const int wanted = parameters.number("game", 1, longest_body).value_or(1);
  const std::string text = decode_file(body);

  std::optional<Record> chosen;
  std::vector<std::string> games;
  if (const auto position = position_in(database.rules(), text, format)) {
    chosen = record_at(database.rules(), *position);
  } else {
    RecordReader reader = records_in_bytes(body, format);
    while (std::optional<Record> record = reader.next()) {
      games.push_back(record->player(white) + " – " + record->player(black) + ", " +
                      record->result());
      if (record->number == wanted) chosen = std::move(record);
    }
    if (games.empty()) refuse("the text holds no game and no position");
    if (!chosen) refuse("the text holds only " + counted(games.size(), "game", "games"));
  }
  Json reading = reading_json(database, *chosen);
  reading["games"] = games;
  reading["text"] = games.size() > 1 ? Json(text) : Json();
  return json_text(reading);
}

}  // namespace merels
