// Turns C++ exceptions into the statuses and messages of the C interface.
#pragma once

#include <merels.h>

#include <new>
#include <optional>
#include <stdexcept>
#include <string>

#include "system/error.hpp"
#include "system/not_ready.hpp"

namespace merels {

// Thrown for MERELS_GAME_OVER.
struct GameOver : std::runtime_error {
  GameOver() : std::runtime_error("the game is over") {}
};

inline constexpr const char* no_memory = "out of memory";

// Keeps the message for merels_error_message(), and returns the status. It is exported only for
// libmerels_solve, whose exceptions cannot cross over if each library has its own C++ runtime.
extern "C" MERELS_API merels_status merels_keep_failure(merels_status status,
                                                        const char* message) noexcept;

inline merels_status status_of(Fault fault) {
  switch (fault) {
    case Fault::bad_input:
      return MERELS_BAD_INPUT;
    case Fault::missing_table:
      return MERELS_MISSING_TABLE;
    case Fault::damaged:
      return MERELS_DAMAGED;
    default:
      return MERELS_READ_FAILED;
  }
}

// Returns the status of the exception that is being handled, and keeps its message.
inline merels_status caught_failure() noexcept {
  try {
    throw;
  } catch (const GameOver& error) {
    return merels_keep_failure(MERELS_GAME_OVER, error.what());
  } catch (const NotReady& error) {
    return merels_keep_failure(MERELS_NOT_READY, error.what());
  } catch (const Error& error) {
    return merels_keep_failure(status_of(error.fault()), error.what());
  } catch (const std::bad_alloc&) {
    return merels_keep_failure(MERELS_NO_MEMORY, no_memory);
  } catch (const std::exception& error) {
    return merels_keep_failure(MERELS_READ_FAILED, error.what());
  }
}

// Runs the body of a public function, so that no exception reaches the C caller.
template <class Body>
merels_status guarded(Body body) noexcept {
  try {
    body();
    return MERELS_OK;
  } catch (...) {
    return caught_failure();
  }
}

// Dereferences an argument, or throws a bad-input Error if it is null.
template <class Item>
Item& required(Item* pointer, const char* name) {
  if (pointer == nullptr) throw Error(Fault::bad_input, std::string(name) + " is null");
  return *pointer;
}

// A path that may be null.
inline std::optional<std::string> optional_path(const char* path) {
  if (path == nullptr) return std::nullopt;
  if (*path == '\0') refuse("the path is empty");
  return path;
}

// Runs a public function that has one result, which `make` returns.
template <class Result, class Make>
merels_status deliver(Result* result, Make make) noexcept {
  return guarded([&] {
    Result& place = required(result, "the result");
    place = make();
  });
}

}  // namespace merels
