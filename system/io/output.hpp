// Writes the program's text: results to standard output, and everything else to standard error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace merels {

// Any text may hold something from a file, so print() and tell() make it printable(): tell()
// always, and print() on a terminal, since a file or a pipe must get its data unchanged. Only the
// two _escape functions let control characters through, and they are for the program's own
// sequences, such as a colour or the redrawing of a line.

// These throw Error if standard output cannot be written.
void print(std::string_view text);
void print_escape(std::string_view sequence);
void flush_output();

// These write to standard error. A failure there is no reason to stop.
void tell(std::string_view text);
void tell_escape(std::string_view sequence);

// The text as printable() gives it, with '?' for tabs and line feeds too. It cannot end a line of a
// protocol or a report, nor pose as the next one.
std::string printable_line(std::string_view text);

// "1,234,567"
std::string grouped(std::uint64_t number);

// "0.4 s", "42 s", "3 min 05 s", "2 h 10 min"
std::string time_text(double seconds);

}  // namespace merels
