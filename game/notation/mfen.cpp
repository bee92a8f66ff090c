// Reads MFEN, the position format of calcitem's mill-interchange-format:
//
//     MFEN/1.0 mill24-state-v1 W......./.B....../........ w p p 8,8 - 0 2 -
//                              outer    middle   inner    | | | |   | | | outcome
//                                         side, phase, action   |   | no-progress count, ply
//                                                           hands   pending capture
#include <algorithm>
#include <charconv>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

struct MfenFields {
  std::string_view board, side, phase, action, hands, obligation, no_progress, ply, outcome;
};

bool is_mfen(std::string_view text) { return text.starts_with("MFEN"); }

[[noreturn]] void refuse_mfen_rule(std::string_view part) {
  refuse("the MFEN's " + quote(part) + " belongs to unsupported rules");
}

MfenFields mfen_fields(std::string_view text) {
  constexpr std::size_t size = 11;
  const std::vector<std::string_view> all = words(text);
  if (all.size() < 2 || all[0] != "MFEN/1.0" || all[1] != "mill24-state-v1") {
    refuse("an MFEN begins with 'MFEN/1.0 mill24-state-v1', unlike " + quote(text));
  }
  if (all.size() > size && all[size].find('=') != std::string_view::npos)
    refuse_mfen_rule(all[size]);
  if (all.size() != size) refuse("an MFEN has 11 fields, not " + std::to_string(all.size()));
  return {all[2], all[3], all[4], all[5], all[6], all[7], all[8], all[9], all[10]};
}

// Reads "actor:mill:b:victim:count:targets:next". The targets are a set of points in hexadecimal.
int read_obligation(const Rules& rules, const Position& position, std::string_view field) {
  const std::vector<std::string_view> parts = words(field, ":");
  const Colour other = opponent(position.turn);
  if (field.find_first_of(";|") != std::string_view::npos || parts.size() != 7 ||
      parts[1] != "mill" || parts[2] != "b" || parse_colour(parts[0]) != position.turn ||
      parse_colour(parts[3]) != other || parse_colour(parts[6]) != other) {
    refuse_mfen_rule(field);
  }
  Points targets = 0;
  const char* const end = parts[5].data() + parts[5].size();
  if (std::from_chars(parts[5].data(), end, targets, 16).ptr != end ||
      targets != rules.takeable(position.stones[other])) {
    refuse("the MFEN's targets, " + quote(parts[5]) +
           ", are not the stones that may be taken under the rules '" + describe(rules) + "'");
  }
  const int captures = read_count(parts[4], "the count of captures");
  if (captures == 0) refuse("the MFEN has a pending capture of no stones");
  return captures;
}

// A finished game names no side to move, so the board must show how it ended.
Position finished_position(const Rules& rules, Position position, std::string_view outcome) {
  const bool drawn = outcome.starts_with("d:");
  if (!drawn && !outcome.starts_with("w:") && !outcome.starts_with("b:")) {
    refuse("the outcome of a finished MFEN begins with w:, b: or d:, unlike " + quote(outcome));
  }
  position.turn = outcome.starts_with('w') ? black : white;
  const Ending end = ending(rules, position);
  if (end == Ending::none || drawn != (end == Ending::full_board)) {
    refuse("the MFEN's game ended as " + quote(outcome) +
           ", which the board does not show, so the side to move is not known");
  }
  return position;
}

Position read_mfen(const Rules& rules, std::string_view text) {
  const MfenFields fields = mfen_fields(text);
  if (fields.board.find_first_of("wb") != std::string_view::npos) refuse_mfen_rule(fields.board);
  Position position = {.stones = read_rings(fields.board, "WB.", rings_from_place(0), "an MFEN")};
  const std::vector<std::string_view> hands = words(fields.hands, ",");
  if (hands.size() != 2) refuse("an MFEN's hands look like 6,7, not " + quote(fields.hands));
  position.hands = {parse_hand(hands[white], white), parse_hand(hands[black], black)};
  position.quiet_plies = read_count(fields.no_progress, "the no-progress count");
  read_count(fields.ply, "the count of plies");

  if ((fields.action == "r") != (fields.obligation != "-")) {
    refuse("an MFEN has an obligation exactly when its action is r");
  }
  if (fields.side == "-" && fields.phase == "o" && fields.action == "o") {
    return finished_position(rules, position, fields.outcome);
  }
  if ((fields.phase != "p" && fields.phase != "m") ||
      (fields.action != "p" && fields.action != "m" && fields.action != "r") ||
      fields.outcome != "-") {
    refuse(
        "an MFEN has the phase p or m, the action p, m or r and the outcome -, or else '- o o' and "
        "an outcome");
  }
  position.turn = parse_colour(fields.side);
  if (fields.action == "r")
    position.pending_captures = read_obligation(rules, position, fields.obligation);
  return position;
}

}  // namespace

const PositionFormat mfen_positions = {Format::mfen, is_mfen, read_mfen};

}  // namespace merels
