// What the program does for someone who starts it with a double click, and so gives no command.
#pragma once

#include <string_view>

namespace merels {

// Offers to solve the game if that has not been done, and then shows the web board. Returns the
// exit status, or throws an Error.
int lead_to_board();

// Returns false if the input ends first.
bool wait_for_enter(std::string_view request);

}  // namespace merels
