// Finds the remarks that people write beside positions and moves.
#pragma once

#include <string>
#include <string_view>

namespace merels {

struct Brackets {
  std::string_view opening;
  std::string_view closing;
};

// The full-width brackets that `text` opens, or null. Chinese and Japanese remarks stand in these.
const Brackets* wide_brackets_at(std::string_view text);

// A line of a list, trimmed and without its remarks. A remark stands in round, curly or full-width
// brackets, or runs to the end from #, from //, or from a ; that is not within a word.
std::string without_remarks(std::string_view line);

}  // namespace merels
