// What a format of games provides, if it is not shaped like chess's PGN as our own records are.
// record_reader.cpp lists those of the library.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "game/notation/format.hpp"
#include "game/records/record.hpp"

namespace merels {

// Makes a Record of a game in another program's format, with a text in our own. A format's reader
// adds what it finds, in order. A function throws an Error if the game cannot go on like that.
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

// Each `text` begins where a game might, and goes on beyond the end of that game.
struct RecordFormat {
  Format format;

  // Whether a file whose first game is here must be in this format. `named` is what the user said,
  // which is this format or Format::any.
  bool (*recognises)(std::string_view text, Format named);

  // The bytes of the game that begins here, or 0 if none does. A faulty game counts too.
  std::size_t (*game_size)(std::string_view text);

  // Reads one game. It throws an Error at a fault, and what it has added by then is kept.
  void (*read)(std::string_view game, Transcript& transcript);
};

extern const RecordFormat openspiel_records;
extern const RecordFormat playok_number_lists;
extern const RecordFormat ludii_records;

inline std::string beyond_limit(std::size_t limit, const char* what) {
  return "a game may have at most " + std::to_string(limit) + " " + what;
}

// The text up to its first line ending.
inline std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

// Removes the first line from the text, and returns it without its ending.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = first_line(text);
  text.remove_prefix(line.size() < text.size() ? line.size() + 1 : line.size());
  return line;
}

}  // namespace merels
