// The functions of merels_arrays.h, and merels_probe_batch().
#include <merels_arrays.h>

#include <atomic>
#include <limits>
#include <numeric>
#include <span>

#include "db/index/symmetry.hpp"
#include "db/query/batch.hpp"
#include "game/notation/actions.hpp"
#include "system/per_thread.hpp"
#include "tools/api/convert.hpp"

namespace merels {
namespace {

static_assert(sizeof(merels_move_value) == 20);
static_assert(MERELS_ACTIONS == action_count && MERELS_SYMMETRIES == most_symmetries);

// So many items without a lookup are worth a thread. The number is an estimate.
constexpr std::size_t least_to_share = 1 << 13;

template <class Item>
std::span<Item> array_of(Item* items, std::size_t size, const char* name) {
  return {size == 0 ? items : &required(items, name), size};
}

// The least index that any thread has noted, so that an error does not depend on their order.
class FirstFault {
 public:
  void note(std::size_t index) {
    for (std::size_t known = first_;
         index < known && !first_.compare_exchange_weak(known, index);) {
    }
  }

  // Calls fail(index) if there is one, and puts that index before the message of what it throws.
  template <class Fail>
  void explain(const char* item, const Fail& fail) const {
    if (first_ == SIZE_MAX) return;
    try {
      fail(first_.load());
    } catch (const Error& error) {
      if (!is_of_item(error)) throw;
      throw Error(error.fault(), item + (" " + std::to_string(first_) + ": ") + error.what());
    }
  }

  static bool is_of_item(const Error& error) {
    return error.fault() == Fault::bad_input || error.fault() == Fault::missing_table;
  }

 private:
  std::atomic<std::size_t> first_ = SIZE_MAX;
};

// Calls work(index) for each item, and throws the Error of the first that is bad.
template <class Work>
void for_each_item(const char* item, std::size_t count, Loop loop, const Work& work) {
  FirstFault fault;
  loop.in_ranges(count, least_to_share, [&](std::size_t first, std::size_t end) {
    try {
      for (; first < end; ++first) work(first);
    } catch (const Error&) {
      fault.note(first);
    }
  });
  fault.explain(item, work);
}

// The arguments that all the functions begin with.
struct Given {
  Given(const merels_database* handle, const merels_position* first, std::size_t count)
      : database(database_of(handle)),
        rules(database.rules()),
        loop(handle->loop),
        positions(array_of(first, count, "the array of positions")) {
    if (count > std::numeric_limits<std::int32_t>::max()) {
      refuse("an array may have at most 2^31 - 1 positions");
    }
  }

  // Checks each position, and calls work(row, position).
  template <class Work>
  void for_each(const Work& work) const {
    for_each_item("position", positions.size(), loop,
                  [&](std::size_t row) { work(row, checked(rules, &positions[row])); });
  }

  void check() const {
    for_each([](std::size_t /*row*/, const Position& /*position*/) {});
  }

  // Calls take() as for_each_move_values() does, and fails if a move needs a missing table.
  template <class Take>
  void value_moves(Metric wanted, const Take& take) const {
    FirstFault fault;
    const auto take_known = [&](std::size_t row, std::size_t before,
                                std::span<const RankedMove> moves) {
      for (const RankedMove& move : moves) {
        if (move.value.outcome == Outcome::unknown) return fault.note(row);
      }
      take(row, before, moves);
    };
    for_each_move_values(
        database, {positions.size(), [&](std::size_t row) { return from_c(positions[row]); }},
        wanted, take_known, loop);
    fault.explain("position", [&](std::size_t row) {
      throw MissingTableError(database.missing_table(from_c(positions[row])));
    });
  }

  const Database& database;
  const Rules& rules;
  Loop loop;
  std::span<const merels_position> positions;
};

void probe_batch(const Given& given, Metric wanted, std::span<merels_value> values) {
  FirstFault fault;
  std::vector<std::uint8_t> bad(values.size());
  for_each_item("position", values.size(), given.loop, [&](std::size_t row) {
    values[row] = to_c(Value());
    try {
      checked(given.rules, &given.positions[row]);
    } catch (const Error&) {
      bad[row] = 1;
    }
  });
  // A bad position's place is taken by an empty board, which needs no lookup.
  const auto position = [&](std::size_t row) {
    return bad[row] != 0 ? Position() : from_c(given.positions[row]);
  };
  const auto take = [&](std::size_t row, const Value& value) {
    if (bad[row] != 0 || value.outcome == Outcome::unknown) return fault.note(row);
    values[row] = to_c(value);
  };
  for_each_value(given.database, {values.size(), position}, wanted, take, given.loop);
  fault.explain("position", [&](std::size_t row) {
    throw MissingTableError(
        given.database.missing_table(checked(given.rules, &given.positions[row])));
  });
}

std::size_t count_moves(const Given& given) {
  std::vector<std::uint16_t> counts(given.positions.size());
  given.for_each([&](std::size_t row, const Position& position) {
    auto& moves = per_thread<std::vector<Move>>();
    legal_moves(given.rules, position, moves);
    counts[row] = static_cast<std::uint16_t>(moves.size());
  });
  return std::accumulate(counts.begin(), counts.end(), std::size_t{0});
}

// Returns the number of all the moves.
std::size_t move_values(const Given& given, Metric wanted, std::span<merels_move_value> written) {
  given.check();
  std::size_t total = 0;
  given.value_moves(wanted,
                    [&](std::size_t row, std::size_t at, std::span<const RankedMove> moves) {
                      if (row + 1 == given.positions.size()) total = at + moves.size();
                      for (const RankedMove& ranked : moves) {
                        if (at >= written.size()) return;
                        const merels_value value = to_c(ranked.value);
                        written[at++] = {static_cast<std::int32_t>(row),
                                         static_cast<std::int8_t>(ranked.move.from),
                                         static_cast<std::int8_t>(ranked.move.to),
                                         static_cast<std::int8_t>(value.outcome),
                                         byte(ranked.ends_game),
                                         ranked.move.taken,
                                         value.dtc,
                                         value.dtw};
                      }
                    });
  return total;
}

void action_values(const Given& given, std::span<std::int8_t> values) {
  check_actions_fit(given.rules);
  given.check();
  given.value_moves(Metric::outcome, [&](std::size_t row, std::size_t /*before*/,
                                         std::span<const RankedMove> moves) {
    const std::span<std::int8_t> actions = values.subspan(row * action_count, action_count);
    std::ranges::fill(actions, MERELS_ILLEGAL);
    const Position position = from_c(given.positions[row]);
    for (const RankedMove& ranked : moves) {
      const auto outcome = static_cast<std::int8_t>(to_c(ranked.value.outcome) - MERELS_DRAW);
      for_each_first_action(given.rules, position, ranked.move, [&](int action) {
        actions[action] = std::max(actions[action], outcome);
      });
    }
  });
}

// The moves of one row mostly come together, so each thread keeps the latest row's legal moves.
struct LatestRow {
  Rules rules = {};
  Position position = {};
  std::vector<Move> moves = {};
};

Position play_move(const Given& given, const merels_move_value& move) {
  const auto last = static_cast<int>(given.positions.size()) - 1;
  const Position position = from_c(given.positions[at_most(last, move.row, "its row")]);
  auto& latest = per_thread<LatestRow>();
  if (latest.position != position || latest.rules != given.rules) {
    legal_moves(given.rules, position, latest.moves);
    latest.rules = given.rules;
    latest.position = position;
  }
  return play(position, checked(given.rules, position, {move.origin, move.target, move.taken, 0},
                                latest.moves));
}

}  // namespace

extern "C" {

MERELS_API merels_status merels_with_threads(const merels_database* database, uint32_t threads,
                                             merels_database** copy) {
  return deliver(copy, [&] {
    const Database& tables = database_of(database);
    if (threads < 1 || threads > most_threads) {
      refuse("threads must be 1 to " + std::to_string(most_threads) + ", not " +
             std::to_string(threads));
    }
    return new merels_database{tables, database->rules, Loop(static_cast<int>(threads))};
  });
}

MERELS_API merels_status merels_probe_batch(const merels_database* database,
                                            const merels_position* positions, size_t count,
                                            merels_detail detail, merels_value* values) {
  return guarded([&] {
    probe_batch({database, positions, count}, checked_detail(detail),
                array_of(values, count, "the array of values"));
  });
}

MERELS_API merels_status merels_move_values(const merels_database* database,
                                            const merels_position* positions, size_t count,
                                            merels_detail detail, merels_move_value* moves,
                                            size_t room, size_t* length) {
  return deliver(length, [&] {
    const Given given(database, positions, count);
    const Metric wanted = checked_detail(detail);
    if (room == 0) return count_moves(given);
    return move_values(given, wanted, array_of(moves, room, "the array of moves"));
  });
}

MERELS_API merels_status merels_play_batch(const merels_database* database,
                                           const merels_position* positions, size_t count,
                                           const merels_move_value* moves, size_t length,
                                           merels_position* after) {
  return guarded([&] {
    const Given given(database, positions, count);
    const auto played = array_of(moves, length, "the array of moves");
    const auto written = array_of(after, length, "the result");
    given.check();
    for_each_item("move", length, given.loop,
                  [&](std::size_t i) { written[i] = to_c(play_move(given, played[i])); });
  });
}

MERELS_API merels_status merels_action_values(const merels_database* database,
                                              const merels_position* positions, size_t count,
                                              int8_t* values) {
  return guarded([&] {
    action_values({database, positions, count},
                  array_of(values, count * action_count, "the array of values"));
  });
}

MERELS_API merels_status merels_play_actions(const merels_database* database,
                                             const merels_position* positions, size_t count,
                                             const int32_t* actions, merels_position* after) {
  return guarded([&] {
    const Given given(database, positions, count);
    check_actions_fit(given.rules);
    const auto played = array_of(actions, count, "the array of actions");
    const auto written = array_of(after, count, "the result");
    given.for_each([&](std::size_t row, const Position& position) {
      written[row] = to_c(play_action(given.rules, position, played[row]));
    });
  });
}

MERELS_API merels_status merels_position_keys(const merels_database* database,
                                              const merels_position* positions, size_t count,
                                              uint64_t* keys) {
  return guarded([&] {
    const auto written = array_of(keys, count, "the array of keys");
    const Given given(database, positions, count);
    given.for_each([&](std::size_t row, const Position& position) {
      written[row] = symmetry_key(given.rules.board(), position);
    });
  });
}

MERELS_API merels_status merels_position_images(const merels_database* database,
                                                const merels_position* positions, size_t count,
                                                merels_position* images) {
  return guarded([&] {
    const auto written = array_of(images, count * most_symmetries, "the array of images");
    const Given given(database, positions, count);
    given.for_each([&](std::size_t row, const Position& position) {
      Position image = position;
      for (int symmetry = 0; symmetry < most_symmetries; ++symmetry) {
        image.stones = image_of(given.rules.board(), symmetry, position.stones);
        written[row * most_symmetries + symmetry] = to_c(image);
      }
    });
  });
}

}  // extern "C"
}  // namespace merels
