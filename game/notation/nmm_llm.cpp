// Reads the positions of NMM_LLM: the board, the side to move, and how many stones White and Black
// have placed, as in "W........B..............|W|1|1".
#include <algorithm>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

bool is_nmm_llm(std::string_view text) {
  if (std::ranges::count(text, '|') == 3 &&
      (text.find("|W|") != std::string_view::npos || text.find("|B|") != std::string_view::npos)) {
    return true;
  }
  return begins_with_board(text, "WB.") && text.find('|') != std::string_view::npos;
}

Position read_nmm_llm(const Rules& /*rules*/, std::string_view text) {
  const std::vector<std::string_view> fields = words(text, "| ");
  if (fields.size() != 4) {
    refuse("an NMM_LLM position is board|side|White placed|Black placed, not " + quote(text));
  }
  constexpr int stones = 9;  // NMM_LLM plays no other game.
  return {.stones = read_stones(fields[0], "WB.", rings_from_place(0), "an NMM_LLM position"),
          .hands = {hand_after_placing(fields[2], stones, white),
                    hand_after_placing(fields[3], stones, black)},
          .turn = parse_colour(fields[1])};
}

}  // namespace

const PositionFormat nmm_llm_positions = {Format::nmm_llm, is_nmm_llm, read_nmm_llm};

}  // namespace merels
