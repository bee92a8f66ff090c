#include "tools/engine/engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "system/error.hpp"
#include "system/io/output.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/verdict.hpp"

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

// The words up to the first keyword. Every move but "x-" has a digit in it, and no keyword has.
Words leading_moves(Words all) {
  const auto is_keyword = [](std::string_view word) {
    return word != declined_capture && word.find_first_of("0123456789") == std::string_view::npos;
  };
  return all.first(std::find_if(all.begin(), all.end(), is_keyword) - all.begin());
}

// The score for the side to move. A win or loss that the draw rules may undo gets half of it.
int score_of(const CheckedValue& checked) {
  if (!is_decided(checked.value) || checked.stands == false) return 0;
  const int points = checked.stands ? won_score : won_score / 2;
  return checked.value.outcome == Outcome::win ? points : -points;
}

// The moves with their values under the draw rules, best first, and unknown ones last.
std::vector<std::pair<Move, CheckedValue>> checked_best_first(
    DrawCheck& check, History game, const std::vector<RankedMove>& moves) {
  std::vector<std::pair<Move, CheckedValue>> checked;
  checked.reserve(moves.size());
  for (const RankedMove& move : moves) checked.emplace_back(move.move, check.check(game, move));
  std::ranges::stable_sort(checked, {}, [](const auto& item) {
    return std::pair(item.second.value.outcome == Outcome::unknown, -score_of(item.second));
  });
  return checked;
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

// Why the usual clients of a protocol play another game than this, or nothing.
std::string clients_warning(Protocol protocol, const Rules& rules) {
  const std::string client = protocol == Protocol::uci ? "Sanmill" : "GBGP's clients";
  if (rules.board_id != standard_board_id) {
    return client + " cannot show the board " + quote(board_name(rules));
  }
  if (protocol == Protocol::gbgp) {
    return rules.capture_optional ? client + " cannot show a declined capture" : "";
  }
  if (as_in_sanmill(rules) == plainest(rules)) return "";
  return "Sanmill cannot play these rules. For its game, use --rules " +
         describe(as_in_sanmill(rules));
}

}  // namespace

Engine::Engine(const Databases& databases, std::string name, const Opponent& player)
    : databases_(&databases),
      name_(std::move(name)),
      options_(rules(), player),
      game_({start_position(rules())}) {}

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
    return draw_board(rules(), position()) + fen(rules(), position()) + "\n";
  }
  if (name == "position") {
    set_position(rest);
  } else if (name == "ucinewgame" || name == "newgame") {
    game_ = {start_position(rules())};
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
  const DrawCheck check = draw_check(start_position(rules()));
  const Database& database = check.database();
  if (database.store().tables().empty()) {
    const MissingTable missing = database.missing_table(start_position(rules()));
    lines += info((plays_from_tables() ? "error: " : "no score: ") + with_advice(missing));
  } else {
    lines += database_line(database);
    const Rules limited = with_limits(database.rules(), check.draws());
    if (limited != database.rules())
      lines += info(doubt_text(database.rules(), limits_of(limited)));
  }
  for (const std::string& doubt : doubts(database)) lines += info(doubt);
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
  Game game = replay_list(rules(), parse_position(rules(), joined(start)), joined(moves));
  if (protocol_ == Protocol::gbgp && game.positions.back().pending_captures > 0) {
    refuse("the last move closes a mill, and must name the stone that it takes" +
           std::string(rules().capture_optional ? ", or end in x-" : ""));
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

// The moves that "searchmoves" allows. At level 10 the first is certain to be the best of
// them in the tables.
std::vector<RankedMove> Engine::candidates(const Database& database, Words search) const {
  std::vector<RankedMove> moves =
      database.moves(position(), plays_from_tables() ? Order::pressure : Order::plain);
  if (const Words allowed = leading_moves(split_at(search, "searchmoves").second);
      !allowed.empty()) {
    std::erase_if(moves,
                  [&](const RankedMove& move) { return !has(allowed, spelling(move.move)); });
    if (moves.empty()) refuse("none of the searchmoves is legal");
  }
  const RankedMove& last = moves.back();
  if (plays_from_tables() &&
      !database.best_is_certain(position(), moves.front().value.outcome, last.value.outcome)) {
    throw MissingTableError(database.missing_table(play(position(), last.move)));
  }
  return moves;
}

std::string Engine::choose(Words search) const {
  DrawCheck check = draw_check(position());
  const Database& database = check.database();
  const bool exact = plays_from_tables() && doubts(database).empty();
  if (check.draws().draw(rules(), game_) != Draw::none) {
    return best_move_lines({{Outcome::draw}}, protocol_ == Protocol::uci ? "draw" : "none", exact);
  }
  if (ending(rules(), position()) != Ending::none) {
    return best_move_lines({database.value(position())}, "none", exact);
  }
  const std::vector<RankedMove> moves = candidates(database, search);
  const ChosenMove chosen = choose_among(check, game_, moves, options_.player());
  const CheckedValue value =
      check.check(game_, *std::ranges::find(moves, chosen.move, &RankedMove::move));
  const Words top = split_at(search, "topn").second;
  std::string lines =
      top_lines(check, moves, chosen.move, top.empty() ? 0 : parse_integer(top[0]).value_or(0));
  if (value.value.outcome == Outcome::unknown) {
    // A level that only searches can play on without the tables.
    const MissingTable missing = database.missing_table(play(position(), chosen.move));
    return lines + info("no score: " + with_advice(missing)) + "bestmove " + spelling(chosen.move) +
           "\n";
  }
  if (!value.stands) lines += info(doubt_text(database.rules(), check.draws()));
  return lines + best_move_lines(value, spelling(chosen.move), exact && chosen.perfect);
}

// The answer to "topn": the best moves under the draw rules. Level 10's own leads its equals.
std::string Engine::top_lines(DrawCheck& check, std::vector<RankedMove> moves, const Move& chosen,
                              int wanted) const {
  if (wanted <= 0) return "";
  std::stable_partition(moves.begin(), moves.end(), [&](const RankedMove& move) {
    return plays_from_tables() && move.move == chosen;
  });
  std::string lines;
  std::vector<std::string> listed;
  for (const auto& [move, value] : checked_best_first(check, game_, moves)) {
    if (std::ssize(listed) >= wanted || value.value.outcome == Outcome::unknown) break;
    const std::string name = spelling(move);
    if (std::find(listed.begin(), listed.end(), name) != listed.end()) continue;
    listed.push_back(name);
    lines += fmt::format("info topn rank {} move {} score cp {}\n", listed.size(), name,
                         for_white(score_of(value)));
  }
  return lines;
}

// In UCI, moves that differ only in their captures have one name, which gets the best of their
// values.
std::string Engine::analysis() const {
  std::string line = "info analysis";
  DrawCheck check = draw_check(position());
  const Database& database = check.database();
  for (const auto& [move, checked] :
       checked_best_first(check, game_, database.moves(position(), Order::pressure))) {
    const std::string item = " " + spelling(move) + "=";
    if (line.find(item) != std::string::npos) continue;
    if (checked.value.outcome == Outcome::unknown) {
      throw MissingTableError(database.missing_table(play(position(), move)));
    }
    const Value value = checked.under_rules();
    line += fmt::format("{}{}({}{})", item, to_string(value.outcome), score_of(checked),
                        value.dtw ? fmt::format(" in {} steps", *value.dtw) : "");
  }
  return line + "\n";
}

DrawRules Engine::draw_rules() const {
  return options_.draw_rules(protocol_.value_or(Protocol::uci));
}

// Checks values with the database that suits the client's limits best.
DrawCheck Engine::draw_check(const Position& position) const {
  const DrawRules draws = draw_rules();
  return {databases_->under_limits(databases_->main, draws, position), draws};
}

// The reasons why no move from this database may be called perfect in the client's game.
std::vector<std::string> Engine::doubts(const Database& database) const {
  std::vector<std::string> reasons;
  if (database.detail() == Metric::outcome && !database.store().tables().empty()) {
    reasons.emplace_back(
        "the database has no distances, so play is not perfect: it keeps the value, but may not "
        "finish a won game");
  }
  for (const int stones : {most_stones, fewest_stones}) {
    const int own_limit = database.rules().limit_for(stones);
    const int games_limit = draw_rules().limit_for(stones);
    if (tighter_limit(games_limit, own_limit) == games_limit) continue;
    reasons.push_back("the database's limit of " + plies_text(own_limit) +
                      (stones == fewest_stones ? " with three stones" : "") +
                      " is shorter than the game's, so play is not perfect");
    break;
  }
  const std::string warning = clients_warning(protocol_.value_or(Protocol::uci), rules());
  if (!warning.empty()) reasons.push_back("warning: " + warning);
  return reasons;
}

int Engine::for_white(int points) const { return position().turn == white ? points : -points; }

// In UCI each capture is a move of its own, so only the first part of a ply is named.
std::string Engine::spelling(const Move& move) const {
  const std::string name = move_name(rules(), position(), move);
  return protocol_ == Protocol::uci ? name.substr(0, name.find('x', 1)) : name;
}

std::string Engine::best_move_lines(const CheckedValue& best, const std::string& move,
                                    bool perfect) const {
  const Value value = best.under_rules();
  const int points = score_of(best);
  if (protocol_ == Protocol::uci) {
    // Sanmill looks for all of this on one line, with the score from White's side.
    return fmt::format("info score {}{} bestmove {}\n", for_white(points),
                       perfect ? " aimovetype perfect" : "", move);
  }
  const std::string worth = value.dtw
                                ? fmt::format("win {}", points / won_score * ((*value.dtw + 1) / 2))
                                : fmt::format("eval {}", points);
  return fmt::format("info score {}{}\nbestmove {}\n", worth, move == "none" ? "" : " pv " + move,
                     move);
}

}  // namespace merels
