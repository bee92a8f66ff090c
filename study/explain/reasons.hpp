// Names the idea of a line as a player would. docs/review.md defines each motif.
#pragma once

#include <cstdint>
#include <string>

#include "study/explain/lines.hpp"

namespace merels {

enum class Motif : std::uint8_t {
  none,
  open_mill,
  two_threats,
  unstoppable_mill,
  running_mill,
  zugzwang,
  blockade,
  squeeze,
  // These are defences.
  saving_mill,
  block,
  only_move,
};

// "two_threats" and so on, as above, but empty for none.
const char* motif_name(Motif motif);

struct Reason {
  Motif motif = Motif::none;
  std::string sentence = {};  // empty without a motif
  std::size_t ply = 0;        // the index in the line of the move that shows the motif
};

// The line must have reached the winner's aim.
Reason reason_for_win(const Database& database, const PlayedLine& line, Colour winner);

// The line is that of holding_line().
Reason reason_for_draw(const Database& database, const PlayedLine& line, Colour defender_side);

}  // namespace merels
