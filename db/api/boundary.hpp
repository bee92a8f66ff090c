// Where C meets C++: exceptions become a status and a message, and back.
#pragma once

#include <merels.h>

#include <string>

#include "game/error.hpp"

namespace merels {

// Keeps the message for merels_error_message(), and returns the status.
merels_status failure(merels_status status, const char* message) noexcept;

// The same for the exception that is being handled.
merels_status caught_failure() noexcept;

// Runs the body of a public function.
template <class Body>
merels_status guarded(Body body) noexcept {
  try {
    body();
    return MERELS_OK;
  } catch (...) {
    return caught_failure();
  }
}

// What an argument points to. Throws for a null pointer.
template <class Item>
Item& required(Item* pointer, const char* name) {
  if (pointer == nullptr) throw Error(Fault::bad_input, std::string(name) + " is null");
  return *pointer;
}

}  // namespace merels
