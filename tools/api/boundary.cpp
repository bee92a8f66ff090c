#include "tools/api/boundary.hpp"

#include "system/per_thread.hpp"

namespace merels {
namespace {

struct LastFailure {
  std::string text;
  const char* message = "";
};

LastFailure& last_failure() noexcept { return per_thread<LastFailure>(); }

}  // namespace

extern "C" merels_status merels_keep_failure(merels_status status, const char* message) noexcept {
  LastFailure& last = last_failure();
  try {
    last.text = message;
    last.message = last.text.c_str();
  } catch (const std::bad_alloc&) {
    last.message = no_memory;
  }
  return status;
}

}  // namespace merels

const char* merels_error_message() { return merels::last_failure().message; }

const char* merels_version() { return MERELS_VERSION; }
