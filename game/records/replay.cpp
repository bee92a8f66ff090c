#include "game/records/replay.hpp"

#include <algorithm>

#include "game/notation/notation.hpp"
#include "game/notation/written_ply.hpp"
#include "game/records/move_numbers.hpp"
#include "game/records/rule_hint.hpp"
#include "game/records/scanner.hpp"
#include "system/decoder.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

using WrittenMoves = std::vector<WrittenMove>;

constexpr int highest_move_number = 1'000'000;  // so that counting on cannot overflow

// The move number of a Sanmill FEN or a GBGP position, which is its last number. It is 1 for
// others.
int move_number_in(std::string_view position) {
  constexpr std::size_t fields_without_number = 8;
  std::vector<std::string_view> fields = words(position);
  if (fields.size() == 1) {
    fields = words(position, ":");
  } else if (fields.size() <= fields_without_number || position.starts_with("MFEN")) {
    return 1;
  }
  while (!fields.empty() && !parse_integer(fields.back())) fields.pop_back();
  return fields.empty() ? 1 : parse_integer(fields.back()).value_or(1);
}

// Plays the first move that `game` does not have yet. If it is illegal, the error also names rules
// that would allow it.
void play_next(const Rules& rules, const WrittenMoves& moves, Game& game) {
  const std::size_t ply = game.moves.size();
  const WrittenPly written = read_ply(moves[ply].text);
  try {
    game.positions.push_back(
        play_ply(rules, game.positions.back(), written, captures_at(ply, moves.size())));
    game.moves.push_back(written.move());
  } catch (const Error& error) {
    const std::string other = rules_allowing(rules, game.positions.front(), moves);
    if (other.empty()) throw;
    refuse(error.what() + (" (it would be legal under the rules '" + other + "')"));
  }
}

Game replay_from(const Rules& rules, const Position& start, const Record& record) {
  const WrittenMoves& moves = record.moves;
  Game game = {.positions = {start}, .error = record.error};
  const bool by_name = names_points(moves);
  // Some lists that Black begins put Black's moves in White's column.
  const bool columns_fit = start.turn == white || (!moves.empty() && moves.front().marked_black);
  WrittenMoves numbered = moves;
  if (record.last_number.number && !record.error) numbered.push_back(record.last_number);
  const std::optional<RecordError> misnumbered =
      misnumbered_move(numbered, start.turn, start.hands == rules.stones);
  for (const WrittenMove& move : moves) {
    const int ply = static_cast<int>(game.moves.size()) + 1;
    if (misnumbered && misnumbered->ply == ply) break;
    try {
      const int number = parse_integer(move.text).value_or(0);
      if (by_name && number >= 1 && number <= point_count) {
        refuse("the other moves name their points; a move number needs its dot");
      }
      if (move.marked_black && columns_fit && game.positions.back().turn == white) {
        refuse("it is marked as Black's, but White is to move");
      }
      play_next(rules, moves, game);
    } catch (const Error& error) {
      game.error = {"illegal move " + quote(move.text) + " at ply " + std::to_string(ply) + ": " +
                        error.what(),
                    move.line, ply};
      return game;
    }
  }
  if (misnumbered) game.error = misnumbered;
  return game;
}

}  // namespace

Game replay_list(const Rules& rules, const Position& start, std::string_view moves, Format format) {
  const std::string text = decode_8_bit(moves);
  RecordReader reader(
      text, {.format = format, .prose = Prose::refused, .occupied = all_points & ~start.empty()});
  const Record record = reader.next().value_or(Record());
  if (!record.tags.empty()) refuse("a list of moves has no tags", Remedy::read_as_record);
  Game game = replay_from(rules, start, record);
  if (game.error) refuse(game.error->reason, game.error->remedy);
  if (record.line == 0 && Scanner(text).next().kind != Token::Kind::end) {
    refuse(quote(text) + " holds no move, apart from comments and variations");
  }
  if (reader.next())
    refuse("the moves go on after a result or the end of their list, or count from 1 again");
  return game;
}

Game replay(const Rules& rules, const Record& record) {
  Position start = start_position(rules);
  const Tag set_up = record.tag("SetUp");
  const Tag given = record.tag("FEN");
  try {
    if (!given.value.empty()) {
      start = parse_position(rules, given.value);
    } else if (set_up.value == "1" && !record.error) {
      refuse("it is missing, although the SetUp tag promises one");
    } else if (!record.moves.empty() && record.moves.front().marked_black) {
      start.turn = black;
    }
  } catch (const Error& error) {
    const int line = given.line > 0 ? given.line : set_up.line;
    return {{start}, {}, RecordError{std::string("bad FEN tag: ") + error.what(), line}};
  }
  return replay_from(rules, start, record);
}

Game replay_variation(const Rules& rules, const Position& start, const WrittenMoves& moves) {
  Game game = {.positions = {start}};
  const std::optional<RecordError> misnumbered = misnumbered_move(moves, start.turn, false);
  try {
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      if (misnumbered && misnumbered->ply == static_cast<int>(ply) + 1) {
        refuse("its number does not fit its ply");
      }
      const WrittenPly written = read_ply(moves[ply].text);
      game.positions.push_back(
          play_ply(rules, game.positions.back(), written, captures_at(ply, moves.size())));
      game.moves.push_back(written.move());
    }
  } catch (const Error& error) {
    game.error = {error.what()};
  }
  return game;
}

int first_written_number(const Record& record) {
  const int number = record.moves.empty() ? 1 : record.moves.front().number.value_or(1);
  return std::clamp(number, 1, highest_move_number);
}

int first_move_number(const Rules& rules, const Record& record, const Position& start) {
  int number = first_written_number(record);
  if (number == 1 && start.hands != rules.stones) number = move_number_in(record.tag("FEN").value);
  return std::clamp(number, move_number_in(fen(rules, start)), highest_move_number);
}

std::string numbered_fen(const Rules& rules, const Position& position, int number) {
  const std::string text = fen(rules, position);
  return text.substr(0, text.rfind(' ') + 1) +
         std::to_string(std::max(number, move_number_in(text)));
}

Position play_moves(const Rules& rules, Position position, std::string_view moves) {
  return moves.empty() ? position : replay_list(rules, position, moves).positions.back();
}

Move parse_move(const Rules& rules, const Position& position, std::string_view text) {
  const Game game = replay_list(rules, position, text);
  const auto quoted = [&] { return quote(decode_8_bit(text)); };
  if (game.moves.size() != 1) refuse(quoted() + " is not one move");
  if (game.positions.back().pending_captures > 0) {
    refuse(quoted() + " closes a mill, and must name what it takes");
  }
  return game.moves.front();
}

}  // namespace merels
