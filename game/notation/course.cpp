// Reads the boards of programming courses: 24 letters, W, B or E for empty, with each ring from its
// top midpoint. White is to move, and the hands are empty.
#include "game/notation/position_format.hpp"

namespace merels {
namespace {

// With an M or an O it is a Bologna state that begins with many enemies.
bool is_course(std::string_view text) {
  return begins_with_board(text, "WBE") &&
         text.substr(0, ring_point_count).find_first_of("MO.") == std::string_view::npos;
}

Position read_course(const Rules& /*rules*/, std::string_view text) {
  return {.stones = read_stones(text, "WBE", rings_from_place(1), "a course string")};
}

}  // namespace

const PositionFormat course_positions = {Format::course, is_course, read_course};

}  // namespace merels
