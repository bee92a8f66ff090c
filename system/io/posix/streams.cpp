#include "system/io/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "system/error.hpp"

namespace merels {
namespace {

// Opens /dev/null in place of any closed standard stream, so that no file or socket can take its
// descriptor. open() takes the lowest free one, which is the closed one. The mode is the opposite
// of the stream's, so that output which goes nowhere is still reported as a failure.
void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) >= 0) continue;
    if (::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0) {
      throw Error(Fault::system,
                  "cannot open /dev/null: " + std::generic_category().message(errno));
    }
  }
}

}  // namespace

void prepare_streams() {
  // With this signal ignored, a limit on file sizes fails the write, like a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  reserve_standard_streams();
}

std::optional<Terminal> terminal_of(std::FILE* stream) {
  if (::isatty(fileno(stream)) != 1) return std::nullopt;
  winsize size = {};
  if (::ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) size = {};
  return Terminal{.columns = size.ws_col, .rows = size.ws_row};
}

bool is_typed_in(std::FILE* stream) { return ::isatty(fileno(stream)) == 1; }

bool input_ready_within(std::FILE* stream, std::chrono::milliseconds time) {
  pollfd input = {fileno(stream), POLLIN, 0};
  return ::poll(&input, 1, static_cast<int>(time.count())) > 0;
}

bool has_own_console() { return false; }

}  // namespace merels
