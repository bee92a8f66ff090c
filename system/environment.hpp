// The environment's variables, and the folder that they give to the user's databases.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace merels {

// The value of an environment variable. An empty one counts as not set.
std::optional<std::string> environment(const char* variable);

// The folder that holds a database for each rule set that was solved without a path. Throws Error
// if the user has no such place.
std::filesystem::path data_folder();

}  // namespace merels
