#include "tools/cli/out_of_memory.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#include "tools/report/advice.hpp"

namespace merels {

// A handler for std::terminate cannot always see the exception, so the failure is noted as it
// happens.
void report_uncatchable_lack_of_memory() {
  static std::atomic<bool> ran_out = false;
  static const std::terminate_handler usual_handler = std::get_terminate();
  std::set_new_handler([] {
    ran_out = true;
    throw std::bad_alloc();
  });
  std::set_terminate([] {
    if (!ran_out) usual_handler();
    static_cast<void>(std::fputs("merels: out of memory\n", stderr));
    std::_Exit(exit_status(Fault::system));
  });
}

}  // namespace merels
