#include "tools/engine/engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "game/error.hpp"
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "game/text.hpp"
#include "tools/io/advice.hpp"
#include "tools/io/output.hpp"

namespace merels {
namespace {

using Words = std::span<const std::string_view>;

constexpr int won_score = 80;  // the score that Sanmill gives to a won position

std::string info(const std::string& text) { return "info string " + printable_line(text) + "\n"; }
std::string error_line(const Error& error) { return info("error: " + with_advice(error)); }

std::string joined(Words all) { return fmt::to_string(fmt::join(all.begin(), all.end(), " ")); }

bool has(Words all, std::string_view word) {
  return std::find(all.begin(), all.end(), word) != all.end();
}

// The words before and after a keyword.
std::pair<Words, Words> split_at(Words all, std::string_view keyword) {
  const std::size_t at = std::find(all.begin(), all.end(), keyword) - all.begin();
  return {all.first(at), all.subspan(std::min(at + 1, all.size()))};
}

// The words up to the first keyword. Every move has a digit in it, and no keyword has.
Words leading_moves(Words all) {
  const auto is_keyword = [](std::string_view word) {
    return word.find_first_of("0123456789") == std::string_view::npos;
  };
  return all.first(std::find_if(all.begin(), all.end(), is_keyword) - all.begin());
}

// The score for the side to move.
int score_of(Outcome outcome) {
  return outcome == Outcome::win ? won_score : outcome == Outcome::loss ? -won_score : 0;
}

std::string database_line(const Database& database) {
  constexpr std::array details = {"outcomes only", "distances to the next capture",
                                  "distances to the end"};
  return info(fmt::format("database {}: rules '{}', {}, {}",
                          std::filesystem::absolute(database.store().path()).string(),
                          describe(database.rules()),
                          counted(database.store().tables().size(), "table", "tables"),
                          details.at(static_cast<std::size_t>(database.detail()))));
}

}  // namespace

Engine::Engine(const Database& database, std::string name, const Opponent& player)
    : database_(&database),
      name_(std::move(name)),
      options_(database.rules(), player),
      game_({start_position(database.rules())}) {}

std::string Engine::answer(std::string_view command) {
  const std::vector<std::string_view> all = words(command);
  if (all.empty()) return "";
  const std::string name = lower_case(all.front());
  if (!protocol_) protocol_ = name == "gbgp" ? Protocol::gbgp : Protocol::uci;
  try {
    return obey(name, Words(all).subspan(1));
  } catch (const Error& error) {
    return error_line(error);
  }
}

// The line may have set a position, so the previous position must not be used any more.
std::string Engine::refuse_long_line() {
  game_.clear();
  return info("error: the line is too long");
}

std::string Engine::obey(std::string_view name, Words rest) {
  if (name == "uci") return introduce(Protocol::uci);
  if (name == "gbgp") return introduce(Protocol::gbgp);
  if (name == "isready") return "readyok\n";
  if (name == "setoption") return set_option(rest);
  if (name == "go") return go(rest);
  if (name == "stop" || name == "ponderhit") return std::exchange(held_, "");
  if (name == "analyze") return analysis();
  if (name == "d") {
    return draw_board(database_->rules(), position()) + fen(database_->rules(), position()) + "\n";
  }
  if (name == "position") {
    set_position(rest);
  } else if (name == "ucinewgame" || name == "newgame") {
    game_ = {start_position(database_->rules())};
  } else if (name == "quit") {
    has_quit_ = true;
  } else if (name != "debug") {
    refuse("unknown command " + quote(name));
  }
  return "";
}

std::string Engine::introduce(Protocol protocol) {
  protocol_ = protocol;
  std::string lines = "id name " + name_ + "\nid author The Merels project\n";
  lines += options_.declarations(protocol);
  if (database_->store().tables().empty()) {
    const MissingTable missing = database_->missing_table(start_position(database_->rules()));
    lines += info((is_perfect() ? "error: " : "no score: ") + with_advice(missing));
  } else {
    lines += database_line(*database_);
    if (database_->detail() == Metric::outcome) {
      lines +=
          info("the database has no distances: moves keep the value but may not make progress");
    }
  }
  if (protocol == Protocol::uci) {
    for (const std::string& difference : differences_from_sanmill(database_->rules())) {
      lines += info("warning: " + difference);
    }
  }
  return lines + (protocol == Protocol::uci ? "uciok\n" : "gbgpok\n");
}

std::string Engine::set_option(Words rest) {
  const auto [name, value] = split_at(split_at(rest, "name").second, "value");
  if (name.empty()) refuse("write: setoption name NAME value VALUE");
  const std::string note = options_.set(joined(name), joined(value));
  return note.empty() ? "" : info(note);
}

void Engine::set_position(Words rest) {
  game_.clear();
  auto [start, moves] = split_at(rest, "moves");
  if (!start.empty() && (start[0] == "fen" || start[0] == "pos")) start = start.subspan(1);
  const Rules& rules = database_->rules();
  Game game = replay_list(rules, parse_position(rules, joined(start)), joined(moves));
  if (protocol_ == Protocol::gbgp && game.positions.back().pending_captures > 0) {
    refuse("the last move closes a mill, and must name the stone that it takes");
  }
  game_ = std::move(game.positions);
}

// A client waits for "bestmove", so it is sent even after an error.
std::string Engine::go(Words rest) {
  std::string lines;
  try {
    lines = choose(rest);
  } catch (const Error& error) {
    lines = error_line(error) + "bestmove none\n";
  }
  if (!has(rest, "infinite") && !has(rest, "ponder")) return lines;
  held_ = lines;
  return "";
}

const Position& Engine::position() const {
  if (const std::string conflict = options_.conflict(); !conflict.empty()) refuse(conflict);
  if (game_.empty()) refuse("the last position was refused");
  return game_.back();
}

// The ranked moves. In UCI a side with stones in hand does not fly, since Sanmill would refuse
// that.
std::vector<EngineMove> Engine::playable_moves(Order order) const {
  const Position& now = position();
  std::vector<EngineMove> moves = rank_under_draw_rules(*database_, draw_rules(), game_, order);
  if (protocol_ == Protocol::uci && now.hands[now.turn] > 0) {
    const Board board = database_->rules().board();
    std::erase_if(moves, [&](const EngineMove& ranked) {
      const Move& move = ranked.move;
      return move.from != no_point && !contains(board.neighbours(only(move.from)), move.to);
    });
  }
  return moves;
}

// The playable moves that "searchmoves" allows. At level 10 the first is certain to be the best of
// them.
std::vector<EngineMove> Engine::candidates(Words search) const {
  std::vector<EngineMove> moves = playable_moves(is_perfect() ? Order::pressure : Order::plain);
  if (const Words allowed = leading_moves(split_at(search, "searchmoves").second);
      !allowed.empty()) {
    std::erase_if(moves,
                  [&](const EngineMove& move) { return !has(allowed, spelling(move.move)); });
    if (moves.empty()) refuse("none of the searchmoves is legal");
  }
  const EngineMove& last = moves.back();
  if (is_perfect() &&
      !database_->best_is_certain(position(), moves.front().value.outcome, last.value.outcome)) {
    throw MissingTableError(database_->missing_table(play(position(), last.move)));
  }
  return moves;
}

std::string Engine::choose(Words search) const {
  if (ending(database_->rules(), position()) != Ending::none) {
    const Value value = database_->value(position());
    return best_move_lines({{.value = value}, value.outcome}, "none");
  }
  if (drawn_by_limit(database_->rules(), position()) || draw_rules().draw(game_)) {
    return best_move_lines({{}, Outcome::draw}, protocol_ == Protocol::uci ? "draw" : "none");
  }
  const std::vector<EngineMove> moves = candidates(search);
  const Words top = split_at(search, "topn").second;
  const int wanted = top.empty() ? 0 : parse_integer(top.front()).value_or(0);
  std::string lines;
  std::vector<std::string> listed;
  for (const EngineMove& move : moves) {
    if (std::ssize(listed) >= wanted || move.value.outcome == Outcome::unknown) break;
    const std::string name = spelling(move.move);
    if (std::find(listed.begin(), listed.end(), name) != listed.end()) continue;
    listed.push_back(name);
    lines += fmt::format("info topn rank {} move {} score cp {}\n", listed.size(), name,
                         for_white(score_of(move.outcome)));
  }
  const EngineMove chosen = pick(moves);
  if (chosen.value.outcome != Outcome::unknown) {
    return lines + best_move_lines(chosen, spelling(chosen.move));
  }
  // A level that only searches can play on without the tables.
  const MissingTable missing = database_->missing_table(play(position(), chosen.move));
  return lines + info("no score: " + with_advice(missing)) + "bestmove " + spelling(chosen.move) +
         "\n";
}

// Level 10 chooses only among the moves that are best under the draw rules.
EngineMove Engine::pick(std::span<const EngineMove> moves) const {
  std::vector<RankedMove> allowed;
  for (const EngineMove& move : moves) {
    if (!is_perfect() || move.outcome == moves.front().outcome) allowed.push_back(move);
  }
  const Move chosen =
      opponent_move_among(database_->rules(), position(), allowed, options_.player());
  return *std::find_if(moves.begin(), moves.end(),
                       [&](const EngineMove& move) { return move.move == chosen; });
}

// In UCI, moves that differ only in their captures have one name, which gets the best of their
// values.
std::string Engine::analysis() const {
  std::string line = "info analysis";
  for (const EngineMove& move : playable_moves(Order::pressure)) {
    const std::string item = " " + spelling(move.move) + "=";
    if (line.find(item) != std::string::npos) continue;
    if (move.value.outcome == Outcome::unknown) {
      throw MissingTableError(database_->missing_table(play(position(), move.move)));
    }
    const int points = score_of(move.outcome);
    line += points == 0
                ? item + "draw(0)"
                : fmt::format("{}{}({}{})", item, to_string(move.value.outcome), points,
                              move.value.dtw ? fmt::format(" in {} steps", *move.value.dtw) : "");
  }
  return line + "\n";
}

DrawRules Engine::draw_rules() const {
  return options_.draw_rules(protocol_.value_or(Protocol::uci));
}

int Engine::for_white(int points) const { return position().turn == white ? points : -points; }

// In UCI each capture is a move of its own, so only the first part of a ply is named.
std::string Engine::spelling(const Move& move) const {
  const std::string name = move_name(database_->rules(), position(), move);
  return protocol_ == Protocol::uci ? name.substr(0, name.find('x', 1)) : name;
}

std::string Engine::best_move_lines(const EngineMove& best, const std::string& move) const {
  const Value& value = best.value;
  const int points = score_of(best.outcome);
  if (protocol_ == Protocol::uci) {
    // Sanmill looks for all of this on one line, with the score from White's side.
    return fmt::format("info score {}{} bestmove {}\n", for_white(points),
                       is_perfect() ? " aimovetype perfect" : "", move);
  }
  const std::string worth = value.dtw && points != 0
                                ? fmt::format("win {}", points / won_score * ((*value.dtw + 1) / 2))
                                : fmt::format("eval {}", points);
  return fmt::format("info score {}{}\nbestmove {}\n", worth, move == "none" ? "" : " pv " + move,
                     move);
}

}  // namespace merels
