// Guesses which command or option a mistyped word stands for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace merels {

// The known word that is fewest typing errors away, or else the only one that begins with `typed`.
// Letter case and leading dashes do not count. Nothing if no word is close.
std::optional<std::string> closest_word(std::string_view typed,
                                        const std::vector<std::string>& known);

}  // namespace merels
