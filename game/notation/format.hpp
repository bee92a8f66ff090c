// The formats in which other programs write positions and games, and the names that users give
// them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "game/position.hpp"

namespace merels {

// With `any`, the text itself must show its format.
enum class Format : std::uint8_t {
  any,
  sanmill,
  playok,
  openspiel,
  ludii,
  nmm_llm,
  gbgp,
  mfen,
  malom,
  bologna,
  course
};

// Reads a name such as "nmm-llm", in either letter case. The empty name is Format::any. Throws an
// Error that lists the names.
Format format_named(std::string_view name);

std::string format_name(Format format);

// Throws unless the format can show the rules' board. Most have exactly the usual 24 points.
void check_format_shows_board(Format format, const Rules& rules);

// Reads a position in this format, or in any if this one has only moves. Remarks are skipped.
Position parse_position(const Rules& rules, std::string_view text, Format format);

// Whether the text has the shape of a position in some format. It may still be faulty.
bool looks_like_position(std::string_view text);

// Whether the text is the word for the starting position.
bool names_start(std::string_view text);

}  // namespace merels
