// Reads any text as a position and as game records. What is accepted must survive being written.
#include <array>
#include <cstdlib>

#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

void check_round_trip(const Rules& rules, const Position& position) {
  if (parse_position(rules, fen(rules, position)).stones != position.stones) std::abort();
}

void read_position(const Rules& rules, std::string_view text) {
  check_round_trip(rules, parse_position(rules, text));
}

template <Format format>
void read_records(const Rules& rules, std::string_view text) {
  RecordReader reader(text, format);
  while (const std::optional<Record> record = reader.next()) {
    const Game game = replay(rules, *record);
    for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
      if (record->moves[ply].end > record->text.size()) std::abort();
      const std::string name = move_name(rules, game.positions[ply], game.moves[ply]);
      if (play_moves(rules, game.positions[ply], name) != game.positions[ply + 1]) std::abort();
    }
  }
}

// A short list of numbers is read only if its format is named.
constexpr std::array readers = {read_position, read_records<Format::any>,
                                read_records<Format::openspiel>, read_records<Format::playok>};

}  // namespace
}  // namespace merels

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::array names = {"standard", "tournament", "lasker", "morabaraba"};
  for (const auto read : merels::readers) {
    try {
      read(merels::parse_rules(names[size % names.size()]),
           {reinterpret_cast<const char*>(data), size});
    } catch (const merels::Error& error) {
      if (error.fault() != merels::Fault::bad_input) throw;
    }
  }
  return 0;
}
