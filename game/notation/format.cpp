#include "game/notation/format.hpp"

#include <algorithm>
#include <array>

#include "game/notation/notation.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

constexpr std::array<std::string_view, 11> format_names = {
    "",     "sanmill", "playok", "openspiel", "ludii", "nmm-llm",
    "gbgp", "mfen",    "malom",  "bologna",   "course"};
static_assert(format_names.size() == static_cast<std::size_t>(Format::course) + 1);

}  // namespace

Format format_named(std::string_view name) {
  std::string key = lower_case(name);
  std::ranges::replace(key, '_', '-');
  if (key == "fen") return Format::sanmill;
  std::string list;
  for (std::size_t i = 0; i < format_names.size(); ++i) {
    if (key == format_names.at(i)) return static_cast<Format>(i);
    list += (list.empty() ? "" : ", ") + std::string(format_names.at(i));
  }
  refuse("there is no format " + quote(name) + "; the formats are " + list);
}

std::string format_name(Format format) {
  return std::string(format_names.at(static_cast<std::size_t>(format)));
}

void check_format_shows_board(Format format, const Rules& rules) {
  const bool any_board =
      format == Format::any || format == Format::sanmill || format == Format::gbgp;
  if (any_board || rules.board().points() == ring_points) return;
  refuse("the format " + format_name(format) + " has 24 points, and cannot show the board " +
         quote(board_name(rules)) + "; give points by their names, or a FEN");
}

}  // namespace merels
