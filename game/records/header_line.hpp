// Lines such as "White: Ada" or "Weiß: Ada", which people write in place of tags.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/records/record.hpp"

namespace merels {

// "White", "Black", "Result" or "Site" for these names in several languages, and otherwise empty.
std::string english_tag_name(std::string_view name);

// The tags of a line that begins with such a name, as in "White: Ada, Black: Bo".
std::vector<Tag> header_tags(std::string_view line, int line_number = 0);

bool names_player(const std::vector<Tag>& tags);

}  // namespace merels
