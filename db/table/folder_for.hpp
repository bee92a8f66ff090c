// Finds a database among the folders of the user's data folder.
#pragma once

#include <filesystem>

#include "game/rules.hpp"

namespace merels {

// The folder in `parent` whose tables record these rules, whatever it is called. Of several, it is
// the one with the usual name, such as "no-flying_stones-5", or else the one with most tables. If
// there is none, it is the path at which to make one.
std::filesystem::path folder_for(const std::filesystem::path& parent, const Rules& rules);

}  // namespace merels
