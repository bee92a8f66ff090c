#include "tools/report/batch/headings.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

constexpr std::array<std::string_view, field_count> field_names = {
    "position", "moves", "white", "black", "turn", "white_hand", "black_hand"};

// "White in hand" becomes "whiteinhand".
std::string joined_heading(std::string_view heading) {
  std::string joined = lower_case(trimmed(heading));
  respell(joined, " |_|-", "");
  return joined;
}

// Whether `name` is one of `colours` and one of `nouns`, in either order.
bool is_colour_with(std::string_view name, std::string_view colours, std::string_view nouns) {
  const auto fits = [&](std::string_view colour) {
    return (name.starts_with(colour) && is_any(name.substr(colour.size()), nouns)) ||
           (name.ends_with(colour) && is_any(name.substr(0, name.size() - colour.size()), nouns));
  };
  return !find_spelling(colours, fits).empty();
}

}  // namespace

std::string to_string(Field field) {
  return std::string(field_names.at(static_cast<std::size_t>(field)));
}

std::optional<Field> field_named(std::string_view heading) {
  const std::string name = joined_heading(heading);
  for (std::size_t i = 0; i < field_names.size() && !name.empty(); ++i) {
    if (name == joined_heading(field_names.at(i))) return static_cast<Field>(i);
  }
  return std::nullopt;
}

// "Move" is no synonym, since such a column usually holds a move number or the best move.
std::optional<Field> field_with_synonym(std::string_view heading) {
  constexpr std::string_view position =
      "fen|fenstring|fenposition|positionfen|sanmillfen|gbgp|startfen|startingfen|initialfen|"
      "startposition|startingposition|initialposition";
  constexpr std::string_view hand =
      "hand|inhand|stonesinhand|piecesinhand|meninhand|toplace|unplaced|reserve";
  constexpr std::string_view board = "stones|pieces|men|points";
  if (heading.empty()) return std::nullopt;
  // Punctuation is ignored here, as in "Hand (White)", "FEN:", or a heading on two lines.
  std::string name = joined_heading(heading);
  respell(name, "(|)|.|:|'|\t|\n", "");
  if (is_any(name, position)) return Field::position;
  if (is_any(name, "tomove|sidetomove|playertomove|stm")) return Field::turn;
  if (is_colour_with(name, "white|whites|w", hand)) return Field::white_hand;
  if (is_colour_with(name, "black|blacks|b", hand)) return Field::black_hand;
  if (is_colour_with(name, "white", board)) return Field::white;
  if (is_colour_with(name, "black", board)) return Field::black;
  return field_named(name);
}

Hints hints_in(std::string_view heading) {
  const std::string lower = lower_case(heading);
  const std::vector<std::string_view> all = words(lower, " _-\t\n().:#?*/0123456789");
  const std::string joined = joined_heading(heading);
  // Whether the heading has one of the `parts` anywhere, or one of the `whole` words.
  const auto has = [&](std::string_view parts, std::string_view whole) {
    return contains_any(joined, parts) ||
           std::ranges::any_of(all, [&](std::string_view word) { return is_any(word, whole); });
  };
  const bool colour = has("white|black", "w|b");
  const bool hand = has("hand|hnd|hnad|toplace|unplaced|reserve|pocket", "wh|bh") ||
                    (colour && has("", "h|left|remaining|stock"));
  return {.position = has("position|board|setup", "fen|mfen|pos|state|start|gbgp"),
          .moves = has("move", "line|opening|sequence|history|pgn"),
          .turn = has("tomove", "turn|side|stm"),
          .hand = hand && !has("handicap|handle", ""),
          .colour = colour,
          .result = has("final|result|expected", "end|after|next|last|target")};
}

}  // namespace merels
