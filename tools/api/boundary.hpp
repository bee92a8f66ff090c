// Turns C++ exceptions into the statuses and messages of the C interface.
#pragma once

#include <merels.h>

#include <stdexcept>
#include <string>

#include "system/error.hpp"

namespace merels {

// Thrown for MERELS_GAME_OVER.
struct GameOver : std::runtime_error {
  GameOver() : std::runtime_error("the game is over") {}
};

// Returns the status of the exception that is being handled, and keeps its message for
// merels_error_message().
merels_status caught_failure() noexcept;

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

// Runs a public function that has one result, which `make` returns.
template <class Result, class Make>
merels_status deliver(Result* result, Make make) noexcept {
  return guarded([&] {
    Result& place = required(result, "the result");
    place = make();
  });
}

}  // namespace merels
