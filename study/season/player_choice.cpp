#include "study/season/player_choice.hpp"

#include "game/notation/notation.hpp"
#include "system/io/names.hpp"

namespace merels {

bool has_name(const Record& record, Colour colour) {
  return name_key(record.tag(colour_name(colour)).value).find_first_not_of("?-") !=
         std::string::npos;
}

std::string player_name(const Record& record, Colour colour) {
  return has_name(record, colour) ? tidy_name(record.player(colour))
                                  : "(unnamed " + colour_name(colour) + ")";
}

bool PlayerChoice::includes(const Record& record, Colour colour) const {
  return !name || same_name(player_name(record, colour), *name) ||
         (or_colour && same_name(record.player(colour), *name));
}

}  // namespace merels
