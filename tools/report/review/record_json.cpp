#include "tools/report/review/record_json.hpp"

#include <optional>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/notation/written_ply.hpp"
#include "game/records/replay.hpp"
#include "system/error.hpp"
#include "system/io/json_values.hpp"

namespace merels {
namespace {

// Spells a move by the names of its points, even if it is illegal. Any other word stays as it is.
std::string spelled_by_name(const std::string& text) {
  try {
    return ply_name(read_ply(text));
  } catch (const Error&) {
    return text;
  }
}

// `game` holds as much of the line as could be played. It is empty if the start is not known.
Json written_line_json(const Rules& rules, const std::vector<WrittenMove>& moves,
                       const Game& game) {
  Json list = Json::array();
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const WrittenMove& move = moves[ply];
    const bool legal = ply < game.moves.size();
    Json& item = list.emplace_back(Json::object());
    item["move"] = legal ? recorded_name(rules, game.positions[ply], game.moves[ply],
                                         game.positions[ply + 1].pending_captures > 0)
                         : spelled_by_name(move.text);
    item["marks"] = text_or_null(move.marks);
    item["comment"] = text_or_null(move.comment);
    item["position"] = text_or_null(legal ? fen(rules, game.positions[ply + 1]) : "");
    item["error"] = text_or_null(game.error && ply == game.moves.size() ? game.error->reason : "");
    Json& variations = item["variations"] = Json::array();
    for (const Variation& variation : move.variations) {
      const Game played = ply < game.positions.size()
                              ? replay_variation(rules, game.positions[ply], variation.moves)
                              : Game();
      Json& line = variations.emplace_back(Json::object());
      line["comment"] = text_or_null(variation.comment);
      line["moves"] = written_line_json(rules, variation.moves, played);
    }
  }
  return list;
}

}  // namespace

std::string record_json(const Rules& rules, const Record& record) {
  const Game game = replay(rules, record);
  Json object = Json::object();
  Json& tags = object["tags"] = Json::array();
  for (const Tag& tag : record.tags) tags.push_back({{"name", tag.name}, {"value", tag.value}});
  object["start"] = fen(rules, game.positions.front());
  object["comment"] = text_or_null(record.comment);
  object["moves"] = written_line_json(rules, record.moves, game);
  return json_text(object);
}

}  // namespace merels
