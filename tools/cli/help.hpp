// The text of --help, wrapped to a width. Examples are never wrapped, so that they can be copied.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"

namespace merels {

// `merels --help`
std::string program_help(const std::vector<Command>& commands, std::size_t columns);

// `merels COMMAND --help`
std::string command_help(const Command& command, std::size_t columns);

}  // namespace merels
