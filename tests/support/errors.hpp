// Lets a test inspect the Error that some code throws.
#pragma once

#include <functional>

#include "system/error.hpp"

namespace merels {

// The Error that `action` throws. If it throws none, the test fails.
Error error_from(const std::function<void()>& action);

}  // namespace merels
