// Reads the games of NMM_LLM, which are JSON objects, one on each line:
//
//     {"white_player": "Ada", "result_raw": "1-0", "moves": [{"notation": "d6"}]}
//
// The other formats are in game/records. This one needs the JSON library, which libmerels lacks.
#include <algorithm>
#include <optional>
#include <string>

#include "game/notation/notation.hpp"
#include "game/records/record_format.hpp"
#include "game/records/rule_statement.hpp"
#include "game/records/scanner.hpp"
#include "system/error.hpp"
#include "system/io/json_values.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"
#include "tools/report/review/record_input.hpp"

namespace merels {
namespace {

// Unlike our ordered Json, this type finds a key without a search through all the others.
using JsonInput = nlohmann::json;

// The games may also be the items of a JSON array.
std::size_t json_object_begin(std::string_view text) {
  return std::min(text.find_first_not_of(" \t[,"), text.size());
}

// Finds the brace that closes the object. A damaged object ends with its line or, if it is indented
// over many lines, before the next brace in the first column.
std::size_t json_object_size(std::string_view text) {
  const std::size_t begin = json_object_begin(text);
  if (!text.substr(begin).starts_with('{')) return 0;
  const bool indented = text.substr(begin + 1, 1).find_first_of("\r\n") == 0;
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = begin; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\n' && (!indented || text.substr(at + 1).starts_with('{'))) return at;
    if (letter == '"') in_string = !in_string;
    if (letter == '\\' && !text.substr(at + 1).starts_with('\n')) ++at;
    if (letter == '{' && !in_string) ++depth;
    if (letter == '}' && !in_string && --depth == 0) return at + 1;
  }
  return text.size();
}

JsonInput parse_json_object(std::string_view object) {
  return JsonInput::parse(object.substr(json_object_begin(object)), nullptr, false);
}

// Empty if the object has no such text, or is no object.
std::string text_member(const JsonInput& object, const char* key) {
  const auto member = object.find(key);
  return member != object.end() && member->is_string() ? member->get<std::string>() : "";
}

const JsonInput* moves_member(const JsonInput& game) {
  const auto moves = game.find("moves");
  return moves != game.end() && moves->is_array() ? &*moves : nullptr;
}

bool is_nmm_llm_file(std::string_view text, Format named) {
  if (named == Format::nmm_llm) return true;
  const std::string_view object = text.substr(0, json_object_size(text));
  // A damaged first game must not hide the others.
  if (object.find("\"white_player\"") != std::string_view::npos) return true;
  if (object.empty() || object.size() > longest_record) return false;
  const JsonInput game = parse_json_object(object);
  const JsonInput* const moves = moves_member(game);
  return moves != nullptr && !moves->empty() && moves->front().contains("notation");
}

// Members that name rules become tags, as do those of an object such as "rules": {"flying": false}.
void add_rule_members(const JsonInput& object, Transcript& transcript, bool outermost) {
  if (!object.is_object() || object.size() > most_tags) return;
  for (const auto& member : object.items()) {
    const JsonInput& value = member.value();
    if (outermost) add_rule_members(value, transcript, false);
    if (value.is_structured() || value.is_null()) continue;
    const Tag tag = {letters_of(member.key()),
                     value.is_string() ? value.get<std::string>() : value.dump()};
    if (!tag.name.empty() && !rule_statement(tag).says_nothing()) {
      transcript.add_tag(tag.name, tag.value);
    }
  }
}

void add_nmm_llm_tags(const JsonInput& game, Transcript& transcript) {
  // The Site tag chooses PlayOK's rules, in which a double mill takes two stones.
  if (lower_case(text_member(game, "source")).starts_with("playok"))
    transcript.add_tag("Site", "PlayOK");
  transcript.add_tag("Date", text_member(game, "date"));
  transcript.add_tag("White", text_member(game, "white_player"));
  transcript.add_tag("Black", text_member(game, "black_player"));
  std::string result = text_member(game, "result_raw");
  const std::string winner = text_member(game, "winner");
  if (result.empty() && (winner == "W" || winner == "B")) result = winner == "W" ? "1-0" : "0-1";
  transcript.add_tag("Result", result);
}

void read_nmm_llm_game(std::string_view object, Transcript& transcript) {
  const JsonInput game = parse_json_object(object);
  if (game.is_discarded()) refuse("the game is not valid JSON");
  add_nmm_llm_tags(game, transcript);
  add_rule_members(game, transcript, true);
  const JsonInput* const moves = moves_member(game);
  if (moves == nullptr) refuse("the game has no list called moves");
  const std::string start = moves->empty() ? "" : text_member(moves->front(), "board_fen_before");
  if (start != "........................|W|0|0") transcript.add_tag("FEN", start);
  for (const JsonInput& move : *moves) {
    std::string notation = plain_spelling(text_member(move, "notation"));
    std::erase(notation, ' ');
    if (notation.empty()) refuse("a move has no notation");
    const std::string colour = text_member(move, "color");
    transcript.add_move(notation,
                        colour.empty() ? std::nullopt : std::optional(parse_colour(colour)));
  }
}

}  // namespace

const RecordFormat nmm_llm_records = {Format::nmm_llm, is_nmm_llm_file, json_object_size,
                                      read_nmm_llm_game};

}  // namespace merels
