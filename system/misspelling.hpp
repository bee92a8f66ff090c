// Guesses which known word a mistyped one stands for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace merels {

// The optimal string alignment distance: how many letters must be added, dropped, changed or
// swapped with a neighbour. From "mvoes" to "moves" it is 1.
std::size_t edit_distance(std::string_view a, std::string_view b);

// The known word that is fewest typing errors away, or else the only one that begins with `typed`.
// Letter case and leading dashes do not count. Nothing if no word is close.
std::optional<std::string> closest_word(std::string_view typed,
                                        const std::vector<std::string>& known);

}  // namespace merels
