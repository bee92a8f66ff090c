// The options that clients of an engine set, and whether the database can honour them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/sanmill_options.hpp"
#include "study/play/opponent.hpp"

namespace merels {

enum class Protocol : std::uint8_t { uci, gbgp };

// Clients keep the value of an option in a 32-bit integer.
inline constexpr int highest_engine_seed = INT32_MAX;

class EngineOptions {
 public:
  // `player` gives the defaults of the options Level and Seed.
  EngineOptions(const Rules& rules, const Opponent& player);

  // The "option name ..." lines. A rule of the game has the database's value as its default.
  [[nodiscard]] std::string declarations(Protocol protocol) const;

  // Sets an option. Letter case and spaces in its name do not matter. Returns what the client
  // should be told, if anything.
  std::string set(std::string_view name, std::string_view value);

  // Why no move can be given under the options as they stand. Empty if one can.
  [[nodiscard]] std::string conflict() const;

  // The draw rules in force. One that the client has not set is the database's own in UCI. In GBGP
  // it is the fixed rule of that protocol's clients.
  [[nodiscard]] DrawRules draw_rules(Protocol protocol) const;

  [[nodiscard]] const Opponent& player() const { return player_; }

 private:
  std::string set_rule(const SanmillOption& rule, std::string_view value);

  Rules game_;
  Opponent default_player_;
  Opponent player_;
  SanmillOptions rules_;
  std::map<std::string, std::string> conflicts_;  // by the rule's name
  std::optional<int> limit_;
  std::optional<int> endgame_limit_;
  std::optional<bool> repetition_draws_;
};

}  // namespace merels
