// Names the players of a game, and picks out those that --player asks for.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "tools/cli/game_files.hpp"

namespace merels {

// The name in the record, tidied. Without one it is "(unnamed White)" or "(unnamed Black)", so that
// such games are not credited to someone who is called White or Black.
std::string player_name(const Record& record, Colour colour);
bool has_name(const Record& record, Colour colour);

// One player, or everyone.
class PlayerChoice {
 public:
  explicit PlayerChoice(std::optional<std::string> name) : name_(std::move(name)) {}

  [[nodiscard]] bool includes(const Record& record, Colour colour) const;

  // Calls use() for each game of the chosen players, and returns whether there was any. If one
  // player was chosen and has none, it complains, and says who did play.
  bool review(GameFiles& files, const GameFiles::Use& use) const;

 private:
  std::optional<std::string> name_;
};

}  // namespace merels
