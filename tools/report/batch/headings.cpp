#include "tools/report/batch/headings.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "system/text.hpp"

namespace merels {
namespace {

constexpr std::array<std::string_view, 7> field_names = {
    "position", "moves", "white", "black", "turn", "white_hand", "black_hand"};

// Each list holds headings with their words joined. "Move" is not among them, since such a column
// usually holds a move number or the best move.
constexpr std::string_view position_synonyms =
    "fen fenstring fenposition positionfen sanmillfen gbgp startfen startingfen initialfen "
    "startposition startingposition initialposition";
constexpr std::string_view turn_synonyms = "tomove sidetomove playertomove stm";

// These stand before or after a colour: "White in hand", "hand_b".
constexpr std::string_view hand_synonyms =
    "hand inhand stonesinhand piecesinhand meninhand toplace unplaced reserve";
constexpr std::string_view board_synonyms = "stones pieces men points";

bool is_listed(std::string_view word, std::string_view list) {
  if (list.find(word) == std::string_view::npos) return false;  // The usual case, and quick.
  const std::vector<std::string_view> all = words(list);
  return std::find(all.begin(), all.end(), word) != all.end();
}

// Whether `heading` is one word of `colours` and one of `nouns`, in either order.
bool is_colour_with(std::string_view heading, std::string_view colours, std::string_view nouns) {
  return std::ranges::any_of(words(colours), [&](std::string_view colour) {
    return (heading.starts_with(colour) && is_listed(heading.substr(colour.size()), nouns)) ||
           (heading.ends_with(colour) &&
            is_listed(heading.substr(0, heading.size() - colour.size()), nouns));
  });
}

std::string joined_words(std::string_view text) {
  std::string joined(text);
  std::erase_if(joined, [](char c) { return c == ' ' || c == '_'; });
  return joined;
}

}  // namespace

std::string to_string(Field field) {
  return std::string(field_names.at(static_cast<std::size_t>(field)));
}

Heading::Heading(std::string_view text) : words_(lower_case(trimmed(text))) {
  std::ranges::replace_if(
      words_, [](char c) { return c == '_' || c == '-'; }, ' ');
  joined_ = joined_words(words_);
}

std::optional<Field> Heading::field() const {
  for (std::size_t i = 0; i < field_names.size(); ++i) {
    if (joined_ == joined_words(field_names.at(i))) return static_cast<Field>(i);
  }
  return std::nullopt;
}

// Punctuation is ignored here, as in "Hand (White)", "FEN:", or a heading on two lines.
std::optional<Field> Heading::synonym_of() const {
  if (joined_.empty()) return std::nullopt;
  std::string name;
  for (const std::string_view part : words(joined_, "().:'\t\n")) name += part;
  if (is_listed(name, position_synonyms)) return Field::position;
  if (is_listed(name, turn_synonyms)) return Field::turn;
  if (is_colour_with(name, "white whites w", hand_synonyms)) return Field::white_hand;
  if (is_colour_with(name, "black blacks b", hand_synonyms)) return Field::black_hand;
  if (is_colour_with(name, "white", board_synonyms)) return Field::white;
  if (is_colour_with(name, "black", board_synonyms)) return Field::black;
  return Heading(name).field();
}

bool Heading::suggests_position() const {
  return has_part("position board setup") || has_word("fen mfen pos state start gbgp");
}

bool Heading::suggests_moves() const {
  return has_part("move") || has_word("line opening sequence history pgn");
}

bool Heading::suggests_turn() const { return has_word("turn side stm") || has_part("tomove"); }

bool Heading::suggests_hand() const {
  if (has_part("handicap handle")) return false;
  return has_part("hand hnd hnad toplace unplaced reserve pocket") || has_word("wh bh") ||
         (suggests_colour() && has_word("h left remaining stock"));
}

bool Heading::suggests_colour() const { return has_part("white black") || has_word("w b"); }

bool Heading::suggests_result() const {
  return has_part("final result expected") || has_word("end after next last target");
}

bool Heading::has_word(std::string_view list) const {
  return std::ranges::any_of(words(words_, " \t\n().:#?*/0123456789"),
                             [&](std::string_view word) { return is_listed(word, list); });
}

bool Heading::has_part(std::string_view list) const {
  return std::ranges::any_of(
      words(list), [&](std::string_view part) { return joined_.find(part) != std::string::npos; });
}

}  // namespace merels
