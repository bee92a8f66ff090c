// The calls to the operating system that concern the standard streams and terminals.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <optional>

namespace merels {

// Makes the standard streams carry bytes unchanged, and makes every failed write an error that is
// reported. Call this when a program starts.
void prepare_streams();

// A terminal that does not know its size, such as one on a serial line, reports zeros.
struct Terminal {
  std::size_t columns = 0;
  std::size_t rows = 0;
  bool takes_escapes = true;
};

// The terminal to which an output stream leads, if it does.
std::optional<Terminal> terminal_of(std::FILE* stream);

// Whether an input stream comes from a terminal.
bool is_typed_in(std::FILE* stream);

// Whether a read from the stream's descriptor would return, now or within this time.
bool input_ready_within(std::FILE* stream, std::chrono::milliseconds time);

// Whether the program has a window that will close when it ends, as after a double click on
// Windows.
bool has_own_console();

}  // namespace merels
