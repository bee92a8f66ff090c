// The assertion that stays on in release builds.
#pragma once

#include <stdexcept>
#include <string>

namespace merels {

[[noreturn]] inline void fail_requirement(const char* condition, const char* file, int line) {
  throw std::logic_error(std::string("internal error: ") + condition + " does not hold (" + file +
                         ":" + std::to_string(line) + ")");
}

}  // namespace merels

// States a precondition or an invariant: something that only a bug in Merels can make false. It
// stays on in release builds, and throws std::logic_error so that a host program survives it.
#define MERELS_REQUIRE(condition) \
  ((condition) ? void() : ::merels::fail_requirement(#condition, __FILE__, __LINE__))
