// Rules as Sanmill's options state them, which its reports list and its engines are sent.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.hpp"

namespace merels {

// A flag has the values 0 and 1.
struct SanmillOption {
  std::string name;
  bool is_flag = false;
  std::vector<int> values = {};  // those with which Sanmill plays the game in question, in order
  bool declared = false;         // an engine lists it among its options
};

using SanmillOptions = std::map<std::string, SanmillOption>;  // by sanmill_key()

// Every option that is a rule of the game, apart from the draw rules.
SanmillOptions sanmill_options(const Rules& rules);

// The nearest game that Sanmill plays, but for the board. It flies only with an empty hand, it
// takes from a mill if there is no other stone, and it never declines a capture.
Rules as_in_sanmill(Rules rules);

// Changes the switch that stands for this option, if it has a choice for the value.
void set_sanmill_option(Rules& rules, std::string_view name, int value);

// A name without the differences that Sanmill ignores: "Piece Count" gives "piecescount".
std::string sanmill_key(std::string_view name);

// A value as a number, where "true", "on" and "yes" are 1. Gives nothing for other text.
std::optional<int> sanmill_value(std::string_view text);

}  // namespace merels
