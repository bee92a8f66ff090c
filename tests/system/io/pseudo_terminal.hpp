// Runs the program on a pseudo-terminal.
#pragma once

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {

struct TerminalSetup {
  std::string input = {};
  std::string variables = "NO_COLOR=1";
  unsigned short columns = 80;
  unsigned short rows = 24;
  std::string typed = {};  // Unless this is empty, the terminal is the input too.
};

// What the terminal receives from standard output and standard error, with LF line endings.
inline std::string shown_on_terminal(const std::vector<std::string>& arguments,
                                     const TerminalSetup& setup = {}) {
  const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE((terminal >= 0 && ::grantpt(terminal) == 0 && ::unlockpt(terminal) == 0));
  std::array<char, 4096> buffer = {};
  REQUIRE(::ptsname_r(terminal, buffer.data(), buffer.size()) == 0);
  const std::string device = buffer.data();

  // The program inherits this descriptor, so the reads below go on until it has ended.
  const int program_side = ::open(device.c_str(), O_RDWR | O_NOCTTY);
  const winsize size = {setup.rows, setup.columns, 0, 0};
  REQUIRE(::ioctl(program_side, TIOCSWINSZ, &size) == 0);
  Process program(arguments,
                  {.input = setup.input,
                   .shell = "unset NO_COLOR; export TERM=xterm " + setup.variables + "; exec >" +
                            device + " 2>&1" + (setup.typed.empty() ? "" : " <" + device)});
  REQUIRE(::write(terminal, setup.typed.data(), setup.typed.size()) == std::ssize(setup.typed));
  ::close(program_side);

  std::string shown;
  const auto read_all = [&] {
    for (ssize_t got = 0; (got = ::read(terminal, buffer.data(), buffer.size())) > 0;) {
      shown.append(buffer.data(), got);
    }
  };
  read_all();
  program.wait();
  // Linux first looks for output and then for a closed terminal, so a read can report the end and
  // miss what the program wrote in between.
  read_all();
  ::close(terminal);
  for (auto at = shown.find("\r\n"); at != std::string::npos; at = shown.find("\r\n", at)) {
    shown.erase(at, 1);
  }
  return shown;
}

}  // namespace merels
