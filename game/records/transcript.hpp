// Makes a Record of a game in another program's format, with a text in our own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/records/record.hpp"

namespace merels {

// A format's reader adds what it finds, in order. A function throws an Error if the game cannot go
// on like that.
class Transcript {
 public:
  // The game begins on this line of its file, with stones on the `occupied` points.
  Transcript(int line, Points occupied) : record_{.line = line}, line_(line), occupied_(occupied) {}

  // What is added from now on is from the next line of the file.
  void next_line() { ++line_; }

  // A tag with an empty value is left out.
  void add_tag(const std::string& name, std::string_view value);

  // `mover` is given if the format names it, and shows a move that is missing.
  void add_move(std::string_view text, std::optional<Colour> mover = {});

  // Adds a capture to the last move.
  void add_capture(Point victim, std::optional<Colour> mover = {});

  // Ends the game with an error on the current line. The moves so far are kept.
  void fail(const std::string& reason) { record_.error = {reason, line_}; }

  [[nodiscard]] Points occupied_at_start() const { return occupied_; }

  Record finish();

 private:
  Record record_;
  int line_;
  Points occupied_;
  Colour last_mover_ = black;
};

}  // namespace merels
