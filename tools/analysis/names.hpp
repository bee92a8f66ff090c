// Compares the names of players.
#pragma once

#include <string_view>

namespace merels {

// Whether two UTF-8 names differ only in letter case, in any alphabet, and in blanks around words.
bool same_name(std::string_view first, std::string_view second);

}  // namespace merels
