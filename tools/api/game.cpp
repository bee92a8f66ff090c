// The functions of merels.h that need no database.
#include <cstring>

#include "db/index/symmetry.hpp"
#include "db/query/location.hpp"
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "tools/api/convert.hpp"

namespace merels {
namespace {

std::string_view read_text(const char* text) { return &required(text, "the text"); }

void write_text(const std::string& result, char* text, std::size_t size) {
  if (result.size() >= size) {
    refuse("the text needs " + std::to_string(result.size() + 1) +
           " bytes, and there is room for " + std::to_string(size));
  }
  std::memcpy(&required(text, "the room for the text"), result.c_str(), result.size() + 1);
}

}  // namespace

extern "C" {

MERELS_API merels_status merels_named_rules(const char* name, merels_rules* rules) {
  return deliver(rules, [&] { return to_c(parse_rules(read_text(name))); });
}

MERELS_API merels_status merels_format_rules(const merels_rules* rules, char* text, size_t size) {
  return guarded([&] { write_text(describe(checked(rules)), text, size); });
}

MERELS_API merels_status merels_rules_board(const merels_rules* rules, merels_board* board) {
  return deliver(board, [&] { return to_c(checked(rules).board()); });
}

MERELS_API merels_status merels_default_path(const merels_rules* rules, char* text, size_t size) {
  return guarded(
      [&] { write_text(database_path({}, optional_rules(rules)).string(), text, size); });
}

MERELS_API merels_status merels_parse_position(const merels_rules* rules, const char* text,
                                               merels_position* position) {
  return deliver(position, [&] { return to_c(parse_position(checked(rules), read_text(text))); });
}

MERELS_API merels_status merels_format_position(const merels_rules* rules,
                                                const merels_position* position, char* text,
                                                size_t size) {
  return guarded([&] {
    const Rules game = checked(rules);
    write_text(fen(game, checked(game, position)), text, size);
  });
}

MERELS_API merels_status merels_draw_board(const merels_rules* rules,
                                           const merels_position* position, char* text,
                                           size_t size) {
  return guarded([&] {
    const Rules game = checked(rules);
    write_text(draw_board(game, checked(game, position)), text, size);
  });
}

MERELS_API merels_status merels_position_key(const merels_rules* rules,
                                             const merels_position* position, uint64_t* key) {
  return deliver(key, [&] {
    const Rules game = checked(rules);
    return symmetry_key(game.board(), checked(game, position));
  });
}

MERELS_API merels_status merels_parse_move(const merels_rules* rules,
                                           const merels_position* position, const char* text,
                                           merels_move* move) {
  return deliver(move, [&] {
    const Rules game = checked(rules);
    return to_c(parse_move(game, checked(game, position), read_text(text)));
  });
}

MERELS_API merels_status merels_format_move(const merels_rules* rules,
                                            const merels_position* position,
                                            const merels_move* move, char* text, size_t size) {
  return guarded([&] {
    const Rules game = checked(rules);
    const Position before = checked(game, position);
    write_text(move_name(game, before, checked(game, before, move)), text, size);
  });
}

MERELS_API merels_status merels_legal_moves(const merels_rules* rules,
                                            const merels_position* position, merels_move* moves,
                                            size_t room, size_t* count) {
  return guarded([&] {
    const Rules game = checked(rules);
    write_list(legal_moves(game, checked(game, position)), moves, room, count);
  });
}

MERELS_API merels_status merels_play(const merels_rules* rules, merels_position* position,
                                     const merels_move* move) {
  return guarded([&] {
    const Rules game = checked(rules);
    const Position before = checked(game, position);
    *position = to_c(play(before, checked(game, before, move)));
  });
}

MERELS_API merels_status merels_play_moves(const merels_rules* rules, merels_position* position,
                                           const char* moves) {
  return guarded([&] {
    const Rules game = checked(rules);
    *position = to_c(play_moves(game, checked(game, position), read_text(moves)));
  });
}

}  // extern "C"
}  // namespace merels
