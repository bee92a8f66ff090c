#include "game/records/replay.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "game/notation/notation.hpp"
#include "game/notation/written_ply.hpp"
#include "game/records/scanner.hpp"
#include "game/rule_table.hpp"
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

// Some lists number every ply: "1. d6 2. f4 3. d2 4. b4". With fewer than four plies it is as
// likely that a move of Black's was dropped, so such a list is not taken that way.
bool numbers_every_ply(const WrittenMoves& moves) {
  constexpr std::size_t fewest_plies = 4;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    if (moves[ply].number != static_cast<int>(ply) + 1) return false;
  }
  return moves.size() >= fewest_plies;
}

RecordError numbering_error(const WrittenMove& move, int ply, std::int64_t plies_early) {
  const std::int64_t gap = std::abs(plies_early);
  return {"move " + std::to_string(move.number.value_or(0)) + " comes " +
              (gap == 1 ? "a ply" : counted(gap, "ply", "plies")) +
              (plies_early > 0 ? " early" : " late") + ", at ply " + std::to_string(ply) + ": " +
              (plies_early > 0 ? "a move before it is missing" : "there is a move too many") +
              ", or the number is wrong",
          move.line, ply};
}

// Each move has a serial: 2 * number in the left column, and one more in the right. The serials
// must rise by one with each ply:
//
//     1. d6  f4  2. d2  3. b4      b4 has the serial 6, but its ply should have 5,
//        2   3      4      6       so move 3 comes a ply early.
std::optional<RecordError> check_columns(const WrittenMoves& moves, int first_column,
                                         bool from_start) {
  std::optional<std::int64_t> first_serial;
  if (from_start) first_serial = 2 + first_column;
  for (int ply = 0; ply < std::ssize(moves); ++ply) {
    const WrittenMove& move = moves[ply];
    if (!move.number) continue;
    const std::int64_t left_serial = 2 * std::int64_t{*move.number};
    if (!first_serial) first_serial = left_serial + (first_column + ply) % 2 - ply;
    // Black's move may repeat the number without dots: "2. d2 2. b4".
    const bool repeats = ply == 0 ? first_column == 1 : moves[ply - 1].number == move.number;
    const std::int64_t serial = left_serial + (move.marked_black || repeats ? 1 : 0);
    if (serial != *first_serial + ply)
      return numbering_error(move, ply + 1, serial - *first_serial - ply);
  }
  return std::nullopt;
}

// The first move whose number does not fit its ply. `first` makes the first move. A game from the
// start must count from 1; any other may begin at any number.
std::optional<RecordError> misnumbered_move(const WrittenMoves& moves, Colour first,
                                            bool from_start) {
  if (moves.empty() || numbers_every_ply(moves)) return std::nullopt;
  std::optional<RecordError> error = check_columns(moves, first == black ? 1 : 0, from_start);
  if (!error || first == white || moves.front().marked_black) return error;

  // Some lists that Black begins put Black's moves in the left column.
  const std::optional<RecordError> exchanged = check_columns(moves, 0, from_start);
  return !exchanged || exchanged->ply > error->ply ? exchanged : error;
}

// Plays the first move that `game` does not have yet, or throws the Error that says why not.
void play_next(const Rules& rules, const WrittenMoves& moves, Game& game) {
  const std::size_t ply = game.moves.size();
  const WrittenPly written = read_ply(moves[ply].text);
  game.positions.push_back(
      play_ply(rules, game.positions.back(), written, captures_at(ply, moves.size())));
  game.moves.push_back(written.move());
}

// The rules to try, in order: those that differ in one switch, and then the named sets, with
// the most similar boards first.
std::vector<Rules> other_rules(const Rules& rules) {
  std::vector<Rules> list;
  for (const RuleSwitch& rule : rule_switches()) {
    if (rule.name == "board") continue;  // A named set is a better guess.
    for (const RuleChoice& choice : rule.choices)
      rule.field.set(list.emplace_back(rules), choice.code);
  }
  list.emplace_back(rules).draw_after = 0;
  list.emplace_back(rules).ending_draw_after = 0;
  // On the usual board, a point that it lacks is more likely a slip than a sign of another board.
  for (const RuleSet& set : rule_sets) {
    if (rules.board_id != standard_board_id || set.rules.board_id == standard_board_id) {
      list.push_back(set.rules);
    }
  }
  std::ranges::stable_sort(list, {}, [&](const Rules& other) {
    return count(other.board().points() ^ rules.board().points());
  });

  // A game with early slides is far more likely to be Lasker Morris than to have that switch alone.
  Rules early_slides = rules;
  early_slides.move_while_placing = true;
  std::stable_partition(list.begin(), list.end(),
                        [&](const Rules& other) { return other != early_slides; });
  return list;
}

// The end of an error, which names other rules that allow all the moves. It is empty if none do.
std::string rules_hint(const Rules& rules, const Position& start, const WrittenMoves& moves) {
  for (const Rules& other : other_rules(rules)) {
    if (other == rules) continue;
    Game game = {.positions = {start}};
    if (start.hands == rules.stones) game.positions[0].hands = other.stones;
    try {
      check_rules(other);
      check_position(other, game.positions[0]);
      while (game.moves.size() < moves.size()) play_next(other, moves, game);
      return " (it would be legal under the rules '" + describe(other) + "')";
    } catch (const Error&) {
      continue;
    }
  }
  return "";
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
    const auto fail = [&](const std::string& why) {
      game.error = {
          "illegal move " + quote(move.text) + " at ply " + std::to_string(ply) + ": " + why,
          move.line, ply};
      return game;
    };
    const int number = parse_integer(move.text).value_or(0);
    if (by_name && number >= 1 && number <= ring_point_count) {
      return fail("the other moves name their points; a move number needs its dot");
    }
    if (move.marked_black && columns_fit && game.positions.back().turn == white) {
      return fail("it is marked as Black's, but White is to move");
    }
    try {
      check_format_shows_board(record.format, rules);
      play_next(rules, moves, game);
    } catch (const Error& error) {
      return fail(error.what() + rules_hint(rules, start, moves));
    }
  }
  if (misnumbered) game.error = misnumbered;
  return game;
}

}  // namespace

Game replay_list(const Rules& rules, const Position& start, std::string_view moves, Format format) {
  const std::string text = decode_8_bit(moves);
  RecordReader reader(text,
                      {.format = format, .prose = Prose::refused, .occupied = start.occupied()});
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
      play_next(rules, moves, game);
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
    refuse(quoted() + " closes a mill, and must name what it takes" +
           (rules.capture_optional ? ", or end in x-" : ""));
  }
  return game.moves.front();
}

}  // namespace merels
