// Turns C++ exceptions into the statuses and messages of the C interface.
#pragma once

#include <merels.h>

#include <string>

#include "system/error.hpp"

namespace merels {

// Keeps the message for merels_error_message(), and returns the status.
merels_status failure(merels_status status, const char* message) noexcept;

// Calls failure() with the status and message of the exception that is being handled.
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

}  // namespace merels
