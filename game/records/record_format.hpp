// What a format of games provides, if it is not shaped like chess's PGN as our own records are.
// Each format has a file, and record_reader.cpp lists those of the library.
#pragma once

#include <cstddef>
#include <string_view>

#include "game/notation/format.hpp"
#include "game/records/transcript.hpp"

namespace merels {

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
