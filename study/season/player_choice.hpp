// Names the players of a game, and picks out those that are asked for.
#pragma once

#include <optional>
#include <string>

#include "game/records/record.hpp"

namespace merels {

// The name in the record, tidied. Without one it is "(unnamed White)" or "(unnamed Black)", so that
// such games are not credited to someone who is called White or Black.
std::string player_name(const Record& record, Colour colour);
bool has_name(const Record& record, Colour colour);

// One player, or everyone.
struct PlayerChoice {
  std::optional<std::string> name = {};
  bool or_colour = false;  // "White" and "Black" also choose the sides that have no name

  // Names match as same_name() says.
  [[nodiscard]] bool includes(const Record& record, Colour colour) const;
};

}  // namespace merels
