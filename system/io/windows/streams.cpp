#include "system/io/streams.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>

namespace merels {
namespace {

HANDLE handle_of(std::FILE* stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number.
  return reinterpret_cast<HANDLE>(::_get_osfhandle(_fileno(stream)));
}

// Nothing, unless the handle is a console's.
std::optional<DWORD> console_mode(HANDLE handle) {
  DWORD mode = 0;
  return ::GetConsoleMode(handle, &mode) != 0 ? std::optional(mode) : std::nullopt;
}

// The shell goes on to use the console, so it gets its code pages back.
class Utf8Console {
 public:
  Utf8Console() {
    ::SetConsoleCP(CP_UTF8);
    ::SetConsoleOutputCP(CP_UTF8);
  }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() {
    ::SetConsoleCP(input_);
    ::SetConsoleOutputCP(output_);
  }

 private:
  UINT input_ = ::GetConsoleCP();
  UINT output_ = ::GetConsoleOutputCP();
};

// A read from a console returns when a line is complete.
bool has_typed_line(HANDLE console) {
  std::array<INPUT_RECORD, 1024> events = {};
  DWORD count = 0;
  ::PeekConsoleInputW(console, events.data(), events.size(), &count);
  return std::any_of(events.begin(), events.begin() + count, [](const INPUT_RECORD& event) {
    return event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown != 0 &&
           event.Event.KeyEvent.uChar.UnicodeChar == L'\r';
  });
}

// A read of a file or of a closed pipe returns at once. A pipe that cannot be looked into, such as
// one from outside Wine, counts as empty, so that its writer is answered before the read.
bool input_ready(HANDLE handle) {
  if (console_mode(handle)) return has_typed_line(handle);
  if (::GetFileType(handle) == FILE_TYPE_DISK) return true;
  DWORD waiting = 0;
  if (::PeekNamedPipe(handle, nullptr, 0, nullptr, &waiting, nullptr) != 0) return waiting > 0;
  return ::GetLastError() == ERROR_BROKEN_PIPE;
}

}  // namespace

void prepare_streams() {
  static const Utf8Console until_exit;
  // In text mode the C library would change line endings, and stop reading at Ctrl-Z.
  for (std::FILE* stream : {stdin, stdout, stderr}) ::_setmode(_fileno(stream), _O_BINARY);
  for (HANDLE handle : {handle_of(stdout), handle_of(stderr)}) {
    if (const std::optional<DWORD> mode = console_mode(handle)) {
      ::SetConsoleMode(handle, *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
}

std::optional<Terminal> terminal_of(std::FILE* stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen = {};
  if (::GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) return std::nullopt;
  const SMALL_RECT window = screen.srWindow;
  const DWORD mode = console_mode(handle_of(stream)).value_or(0);
  return Terminal{.columns = static_cast<std::size_t>(window.Right - window.Left + 1),
                  .rows = static_cast<std::size_t>(window.Bottom - window.Top + 1),
                  .takes_escapes = (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0};
}

bool is_typed_in(std::FILE* stream) { return console_mode(handle_of(stream)).has_value(); }

// No call waits for an anonymous pipe without reading it, so this looks again and again.
bool input_ready_within(std::FILE* stream, std::chrono::milliseconds time) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (!input_ready(handle_of(stream))) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    ::Sleep(1);
  }
  return true;
}

// A shell that started the program would share its console.
bool has_own_console() {
  std::array<DWORD, 2> processes = {};
  return console_mode(handle_of(stdin)) &&
         ::GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

}  // namespace merels
