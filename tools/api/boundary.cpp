#include "tools/api/boundary.hpp"

#include <new>

#include "system/not_ready.hpp"
#include "system/per_thread.hpp"

namespace merels {
namespace {

constexpr const char* no_memory = "out of memory";

struct LastFailure {
  std::string text;
  const char* message = "";
};

LastFailure& last_failure() noexcept { return per_thread<LastFailure>(); }

merels_status status_of(Fault fault) {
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

merels_status failure(merels_status status, const char* message) noexcept {
  LastFailure& last = last_failure();
  try {
    last.text = message;
    last.message = last.text.c_str();
  } catch (const std::bad_alloc&) {
    last.message = no_memory;
  }
  return status;
}

}  // namespace

merels_status caught_failure() noexcept {
  try {
    throw;
  } catch (const GameOver& error) {
    return failure(MERELS_GAME_OVER, error.what());
  } catch (const NotReady& error) {
    return failure(MERELS_NOT_READY, error.what());
  } catch (const Error& error) {
    return failure(status_of(error.fault()), error.what());
  } catch (const std::bad_alloc&) {
    return failure(MERELS_NO_MEMORY, no_memory);
  } catch (const std::exception& error) {
    return failure(MERELS_READ_FAILED, error.what());
  }
}

}  // namespace merels

const char* merels_error_message() { return merels::last_failure().message; }

const char* merels_version() { return MERELS_VERSION; }
