// libmerels for C++17 and later: values, ownership and exceptions on top of merels.h, whose
// comments say what each call does. Every failure throws merels::Error.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "merels.h"

inline bool operator==(const merels_position& a, const merels_position& b) {
  return a.stones[0] == b.stones[0] && a.stones[1] == b.stones[1] && a.hands[0] == b.hands[0] &&
         a.hands[1] == b.hands[1] && a.turn == b.turn && a.pending_captures == b.pending_captures &&
         a.quiet_plies == b.quiet_plies;
}

inline bool operator==(const merels_move& a, const merels_move& b) {
  return a.from == b.from && a.to == b.to && a.taken == b.taken;
}

inline bool operator!=(const merels_position& a, const merels_position& b) { return !(a == b); }
inline bool operator!=(const merels_move& a, const merels_move& b) { return !(a == b); }

namespace merels {

// Keeps these names apart from those inside the static library.
inline namespace v1 {

using Board = merels_board;
using Position = merels_position;
using Move = merels_move;
using Options = merels_options;

enum class Fault : merels_status {
  bad_input = MERELS_BAD_INPUT,
  missing_table = MERELS_MISSING_TABLE,
  damaged = MERELS_DAMAGED,
  read_failed = MERELS_READ_FAILED,
  no_memory = MERELS_NO_MEMORY,
  not_ready = MERELS_NOT_READY,
};

enum class Outcome : std::int32_t {
  unknown = MERELS_UNKNOWN,
  loss = MERELS_LOSS,
  draw = MERELS_DRAW,
  win = MERELS_WIN,
};

enum class Detail : merels_detail { outcome = MERELS_OUTCOME, dtc = MERELS_DTC, dtw = MERELS_DTW };
enum class Order : merels_order { plain = MERELS_PLAIN, pressure = MERELS_PRESSURE };

class Error : public std::runtime_error {
 public:
  Error(Fault fault, const char* message) : std::runtime_error(message), fault_(fault) {}

  [[nodiscard]] Fault fault() const noexcept { return fault_; }

 private:
  Fault fault_;
};

struct Value {
  Outcome outcome = Outcome::unknown;
  std::optional<int> dtc;
  std::optional<int> dtw;

  friend bool operator==(const Value& a, const Value& b) {
    return a.outcome == b.outcome && a.dtc == b.dtc && a.dtw == b.dtw;
  }
  friend bool operator!=(const Value& a, const Value& b) { return !(a == b); }
};

struct RankedMove {
  Move move = {};
  Value value;  // for the player who makes the move, that move included
  bool ends_game = false;
};

using Pressure = merels_pressure;

enum class LineEnd : std::int32_t {
  game_over = MERELS_LINE_GAME_OVER,
  repetition = MERELS_LINE_REPETITION,
  cut_short = MERELS_LINE_CUT_SHORT,
  missing_table = MERELS_LINE_MISSING_TABLE,
};

struct Line {
  std::vector<Move> moves;
  Position last = {};
  LineEnd end = LineEnd::game_over;
  Detail guide = Detail::outcome;
};

// "win", "draw", "loss" or "unknown".
inline std::string to_string(Outcome outcome) {
  constexpr std::array names = {"unknown", "loss", "draw", "win"};
  return names.at(static_cast<std::size_t>(outcome));
}

namespace internal {

inline void check(merels_status status) {
  if (status != MERELS_OK) throw Error(static_cast<Fault>(status), merels_error_message());
}

// Calls a function of merels.h, and returns what it writes to its last argument.
template <class Result, class Function, class... Arguments>
Result result_of(Function function, Arguments... arguments) {
  Result result = {};
  check(function(arguments..., &result));
  return result;
}

// The same, but returns nothing if the game is over.
template <class Result, class Function, class... Arguments>
std::optional<Result> unless_over(Function function, Arguments... arguments) {
  Result result = {};
  const merels_status status = function(arguments..., &result);
  if (status == MERELS_GAME_OVER) return std::nullopt;
  check(status);
  return result;
}

template <std::size_t room = MERELS_TEXT_SIZE, class Function, class... Arguments>
std::string text_of(Function function, Arguments... arguments) {
  std::array<char, room> text = {};
  check(function(arguments..., text.data(), text.size()));
  return text.data();
}

// The argument for a function that takes null for none.
template <class Object>
const Object* or_null(const std::optional<Object>& object) {
  return object ? &*object : nullptr;
}

// Owns something that the library has allocated.
template <class Object>
using Owner = std::unique_ptr<Object, void (*)(Object*)>;

inline Value unpack(const merels_value& value) {
  const auto distance = [](int plies) {
    return plies == MERELS_NO_DISTANCE ? std::nullopt : std::optional(plies);
  };
  return {static_cast<Outcome>(value.outcome), distance(value.dtc), distance(value.dtw)};
}

inline RankedMove unpack(const merels_ranked_move& ranked) {
  return {ranked.move, unpack(ranked.value), ranked.ends_game != 0};
}

template <class Result, class Item>
std::vector<Result> unpack_each(const std::vector<Item>& items) {
  std::vector<Result> results;
  results.reserve(items.size());
  for (const Item& item : items) results.push_back(unpack(item));
  return results;
}

}  // namespace internal

// The fields of merels_rules, with the operations that need no database.
struct Rules : merels_rules {
  explicit Rules(const merels_rules& fields) : merels_rules(fields) {}
  explicit Rules(const std::string& name = "standard")
      : Rules(internal::result_of<merels_rules>(merels_named_rules, name.c_str())) {}

  [[nodiscard]] std::string name() const { return internal::text_of(merels_format_rules, this); }

  [[nodiscard]] Board board() const { return internal::result_of<Board>(merels_rules_board, this); }

  [[nodiscard]] Position start() const { return parse_position("start"); }

  [[nodiscard]] Position parse_position(const std::string& text) const {
    return internal::result_of<Position>(merels_parse_position, this, text.c_str());
  }

  [[nodiscard]] Move parse_move(const Position& position, const std::string& text) const {
    return internal::result_of<Move>(merels_parse_move, this, &position, text.c_str());
  }

  [[nodiscard]] std::string format(const Position& position) const {
    return internal::text_of(merels_format_position, this, &position);
  }

  [[nodiscard]] std::string format(const Position& position, const Move& move) const {
    return internal::text_of(merels_format_move, this, &position, &move);
  }

  [[nodiscard]] std::string draw(const Position& position) const {
    return internal::text_of<MERELS_BOARD_SIZE>(merels_draw_board, this, &position);
  }

  [[nodiscard]] std::uint64_t key(const Position& position) const {
    return internal::result_of<std::uint64_t>(merels_position_key, this, &position);
  }

  [[nodiscard]] std::size_t count_moves(const Position& position) const {
    return internal::result_of<std::size_t>(merels_legal_moves, this, &position, nullptr, 0U);
  }

  [[nodiscard]] std::vector<Move> legal_moves(const Position& position) const {
    std::vector<Move> moves(count_moves(position));
    internal::result_of<std::size_t>(merels_legal_moves, this, &position, moves.data(),
                                     moves.size());
    return moves;
  }

  [[nodiscard]] Position play(Position position, const Move& move) const {
    internal::check(merels_play(this, &position, &move));
    return position;
  }

  [[nodiscard]] Position play(Position position, const std::string& moves) const {
    internal::check(merels_play_moves(this, &position, moves.c_str()));
    return position;
  }
};

inline std::string default_path(const Rules& rules = Rules()) {
  return internal::text_of<MERELS_PATH_SIZE>(merels_default_path, &rules);
}

// An open database, which threads may share. It can be moved but not copied.
class Database {
 public:
  explicit Database(const std::filesystem::path& path, const Options& options = {})
      : Database(internal::result_of<merels_database*>(merels_open, path.c_str(), &options)) {}

  // Takes over a handle of the C interface.
  explicit Database(merels_database* opened) : handle_(opened, merels_close) {}

  // Opens the default database, as merels_open_for() does.
  static Database by_default(const std::optional<Rules>& rules = {}, const Options& options = {}) {
    return Database(internal::result_of<merels_database*>(merels_open_for, internal::or_null(rules),
                                                          nullptr, &options));
  }

  // Opens a compact file in memory. The bytes must outlive the database.
  static Database in_memory(const void* bytes, std::size_t size, const Options& options = {}) {
    return Database(
        internal::result_of<merels_database*>(merels_open_memory, bytes, size, &options));
  }

  // Opens a compact file that starts at `offset` of an open file.
  static Database at(int descriptor, std::uint64_t offset, const Options& options = {}) {
    return Database(internal::result_of<merels_database*>(merels_open_descriptor, descriptor,
                                                          offset, &options));
  }

  // Opens a compact file of `size` bytes, as merels_open_callback() does.
  static Database through(merels_read_callback read, void* context, std::uint64_t size,
                          const Options& options = {}) {
    return Database(
        internal::result_of<merels_database*>(merels_open_callback, read, context, size, &options));
  }

  [[nodiscard]] const merels_database* handle() const noexcept { return handle_.get(); }
  [[nodiscard]] Rules rules() const { return Rules(*merels_database_rules(handle())); }
  [[nodiscard]] Detail detail() const { return Detail{merels_database_detail(handle())}; }

  [[nodiscard]] Value probe(const Position& position, Detail wanted = Detail::dtw) const {
    return internal::unpack(internal::result_of<merels_value>(merels_probe, handle(), &position,
                                                              static_cast<merels_detail>(wanted)));
  }

  // A position that is bad or needs a missing table does not throw here: it is Outcome::unknown,
  // and probe() tells why.
  [[nodiscard]] std::vector<Value> probe_batch(const std::vector<Position>& positions,
                                               Detail wanted = Detail::dtw) const {
    std::vector<merels_value> values(positions.size());
    const merels_status status =
        merels_probe_batch(handle(), positions.data(), positions.size(),
                           static_cast<merels_detail>(wanted), values.data());
    if (status != MERELS_BAD_INPUT && status != MERELS_MISSING_TABLE) internal::check(status);
    return internal::unpack_each<Value>(values);
  }

  [[nodiscard]] std::vector<RankedMove> rank_moves(const Position& position,
                                                   Order order = Order::plain,
                                                   Detail wanted = Detail::dtw) const {
    std::vector<merels_ranked_move> moves(rules().count_moves(position));
    internal::result_of<std::size_t>(merels_rank_moves, handle(), &position,
                                     static_cast<merels_detail>(wanted),
                                     static_cast<merels_order>(order), moves.data(), moves.size());
    return internal::unpack_each<RankedMove>(moves);
  }

  [[nodiscard]] std::vector<Move> keeping_moves(const Position& position) const {
    std::vector<Move> moves(rules().count_moves(position));
    moves.resize(internal::result_of<std::size_t>(merels_keeping_moves, handle(), &position,
                                                  moves.data(), moves.size()));
    return moves;
  }

  // Returns nothing if the game is over.
  [[nodiscard]] std::optional<RankedMove> best_move(const Position& position,
                                                    Order order = Order::plain) const {
    const auto best = internal::unless_over<merels_ranked_move>(
        merels_best_move, handle(), &position, static_cast<merels_order>(order));
    return best ? std::optional(internal::unpack(*best)) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::pair<RankedMove, Pressure>> rank_by_pressure(
      const Position& position, Detail wanted = Detail::dtw) const {
    std::vector<merels_ranked_move> moves(rules().count_moves(position));
    std::vector<Pressure> pressures(moves.size());
    internal::result_of<std::size_t>(merels_rank_by_pressure, handle(), &position,
                                     static_cast<merels_detail>(wanted), moves.data(),
                                     pressures.data(), moves.size());
    std::vector<std::pair<RankedMove, Pressure>> ranked;
    ranked.reserve(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      ranked.emplace_back(internal::unpack(moves[i]), pressures[i]);
    }
    return ranked;
  }

  [[nodiscard]] Line best_line(const Position& position, Order order = Order::plain) const {
    const internal::Owner<const merels_line> line(
        internal::result_of<const merels_line*>(merels_best_line, handle(), &position,
                                                static_cast<merels_order>(order)),
        merels_free_line);
    return {{line->moves, line->moves + line->length},
            line->last,
            LineEnd{line->end},
            Detail{line->guide}};
  }

  // Returns nothing if the game is over.
  [[nodiscard]] std::optional<Move> opponent_move(const Position& position,
                                                  int level = MERELS_PERFECT_LEVEL,
                                                  std::uint64_t seed = 0) const {
    return internal::unless_over<Move>(merels_opponent_move, handle(), &position, level, seed);
  }

  // The same for the last position of a game, and with whether the move is perfect.
  [[nodiscard]] std::optional<merels_choice> choose_move(
      const std::vector<Position>& game, const merels_opponent& opponent = {}) const {
    return internal::unless_over<merels_choice>(merels_choose_move, handle(), game.data(),
                                                game.size(), &opponent);
  }

 private:
  internal::Owner<merels_database> handle_;
};

}  // namespace v1
}  // namespace merels
