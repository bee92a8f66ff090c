// Compares the names of players.
#pragma once

#include <string>
#include <string_view>

namespace merels {

// The name with one space between its words, and none around them.
std::string tidy_name(std::string_view name);

// Two names have the same key exactly if they are the same_name().
std::string name_key(std::string_view name);

// Whether two UTF-8 names differ only in letter case, blanks, invisible characters, the kind of
// apostrophe or dash, or the way Unicode encodes a letter. Accents count: José is not Jose.
bool same_name(std::string_view first, std::string_view second);

}  // namespace merels
