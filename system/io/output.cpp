#include "system/io/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <system_error>

#include "system/error.hpp"
#include "system/io/streams.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

[[noreturn]] void output_failed() {
  throw Error(Fault::system,
              "cannot write to standard output: " + std::generic_category().message(errno));
}

void write_output(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, stdout) != 1) output_failed();
}

void write_error(std::string_view bytes) {
  static_cast<void>(std::fwrite(bytes.data(), 1, bytes.size(), stderr));
}

}  // namespace

void print(std::string_view text) {
  static const bool on_terminal = terminal_of(stdout).has_value();
  if (on_terminal) {
    write_output(printable(text));
  } else {
    write_output(text);
  }
}

void print_escape(std::string_view sequence) { write_output(sequence); }

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

void tell(std::string_view text) { write_error(printable(text)); }

void tell_escape(std::string_view sequence) { write_error(sequence); }

std::string printable_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace_if(
      line, [](char c) { return c == '\t' || c == '\n'; }, '?');
  return line;
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string time_text(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  const long long whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace merels
