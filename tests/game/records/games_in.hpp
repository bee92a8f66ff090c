// Reads a text's records, and sums them up for comparison.
#pragma once

#include <string>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"

namespace merels {

inline std::vector<Record> records_in(std::string_view bytes, Format format = Format::any) {
  RecordReader reader(bytes, format);
  std::vector<Record> records;
  while (std::optional<Record> record = reader.next()) records.push_back(std::move(*record));
  return records;
}

// Each game's moves in our spelling, then its error if it has one, then a bar.
inline std::string games_in(std::string_view bytes, const Rules& rules = {},
                            Format format = Format::any) {
  std::string text;
  for (const Record& record : records_in(bytes, format)) {
    const Game game = replay(rules, record);
    for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
      text += move_name(rules, game.positions[ply], game.moves[ply]) + " ";
    }
    text += (game.error ? error_message(record, *game.error) : "") + "|";
  }
  return text;
}

inline std::string repeated(std::string_view part, std::size_t times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

}  // namespace merels
