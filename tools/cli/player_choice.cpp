#include "tools/cli/player_choice.hpp"

#include <map>

#include "game/notation/notation.hpp"
#include "system/io/names.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// "; the players are 'Ada', 'Bo' and 3 more"
std::string list_of_players(const std::map<std::string, std::string>& players) {
  constexpr std::size_t most = 12;
  std::string text;
  std::size_t listed = 0;
  for (const auto& [key, name] : players) {
    if (listed == most) return text + " and " + std::to_string(players.size() - most) + " more";
    text += (listed++ == 0 ? "; the players are " : ", ") + quote(name);
  }
  return text;
}

}  // namespace

bool has_name(const Record& record, Colour colour) {
  return name_key(record.tag(colour_name(colour)).value).find_first_not_of("?-") !=
         std::string::npos;
}

std::string player_name(const Record& record, Colour colour) {
  return has_name(record, colour) ? tidy_name(record.player(colour))
                                  : "(unnamed " + colour_name(colour) + ")";
}

bool PlayerChoice::includes(const Record& record, Colour colour) const {
  return !name_ || same_name(player_name(record, colour), *name_);
}

bool PlayerChoice::review(GameFiles& files, const GameFiles::Use& use) const {
  bool any = false;
  std::map<std::string, std::string> others;
  files.review(use, [&](const Record& record) {
    if (includes(record, white) || includes(record, black)) {
      any = true;
      return true;
    }
    for (const Colour colour : {white, black}) {
      const std::string name = player_name(record, colour);
      others.emplace(name_key(name), name);
    }
    return false;
  });
  if (!any && !others.empty()) {
    files.complain(Fault::bad_input,
                   "no game has a player called " + quote(*name_) + list_of_players(others));
  }
  return any;
}

}  // namespace merels
