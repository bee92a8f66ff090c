// The functions of merels.h that play: pressure, the best line and the opponent.
#include <span>
#include <utility>
#include <vector>

#include "study/play/best_line.hpp"
#include "study/play/opponent.hpp"
#include "tools/api/storage.hpp"

namespace merels {

static_assert(MERELS_LINE_REPETITION == static_cast<int>(LineEnd::repetition));
static_assert(MERELS_LINE_CUT_SHORT == static_cast<int>(LineEnd::cut_short));
static_assert(MERELS_LINE_MISSING_TABLE == static_cast<int>(LineEnd::missing_table));
static_assert(sizeof(merels_opponent) == 40 && sizeof(merels_choice) == 32);
static_assert(MERELS_WEAKEST_LEVEL == weakest_level && MERELS_PERFECT_LEVEL == perfect_level);

extern "C" {

MERELS_API merels_status merels_rank_by_pressure(const merels_database* database,
                                                 const merels_position* position,
                                                 merels_detail detail, merels_ranked_move* moves,
                                                 merels_pressure* pressures, size_t room,
                                                 size_t* count) {
  return guarded([&] {
    const Database& tables = database_of(database);
    if (room > 0) required(pressures, "the array of pressures");
    const std::vector<RankedMove> ranked =
        tables.moves(checked(tables.rules(), position), Order::pressure, checked_detail(detail));
    write_list(ranked, moves, room, count);
    for (std::size_t i = 0; i < std::min(room, ranked.size()); ++i) {
      pressures[i] = to_c(ranked[i].pressure.value_or(Pressure()));
    }
  });
}

MERELS_API merels_status merels_best_line(const merels_database* database,
                                          const merels_position* position, merels_order order,
                                          const merels_line** line) {
  return deliver(line, [&] {
    const Database& tables = database_of(database);
    const Line best = best_line(tables, checked(tables.rules(), position), checked_order(order));
    if (best.plies.empty() && best.end == LineEnd::missing_table) {
      throw MissingTableError(tables.missing_table(best.last));
    }
    Storage storage;
    const merels_line converted = {
        storage.keep_moves(best.plies),      best.plies.size(), to_c(best.last),
        static_cast<std::int32_t>(best.end), to_c(best.guide),  {}};
    return allocate(converted, std::move(storage));
  });
}

MERELS_API void merels_free_line(const merels_line* line) { deallocate(line); }

MERELS_API merels_status merels_opponent_move(const merels_database* database,
                                              const merels_position* position, int32_t level,
                                              uint64_t seed, merels_move* move) {
  return deliver(move, [&] {
    const Database& tables = database_of(database);
    const auto chosen = opponent_move(tables, checked(tables.rules(), position), {level, seed});
    if (!chosen) throw GameOver();
    return to_c(*chosen);
  });
}

MERELS_API merels_status merels_choose_move(const merels_database* database,
                                            const merels_position* game, size_t length,
                                            const merels_opponent* opponent,
                                            merels_choice* choice) {
  return deliver(choice, [&] {
    const Database& tables = database_of(database);
    if (length == 0) refuse("a game has at least one position");
    std::vector<Position> positions;
    for (const merels_position& position : std::span(&required(game, "the game"), length)) {
      positions.push_back(checked(tables.rules(), &position));
    }
    const merels_opponent given = opponent != nullptr ? *opponent : merels_opponent();
    check_reserved(given.reserved, "merels_opponent");
    const bool repetition = at_most<bool>(1, given.repetition, "repetition");
    DrawCheck check(tables,
                    {.limit = at_most(longest_draw_limit, given.limit, "limit"),
                     .repetition = repetition ? Repetition::every_position : Repetition::off});
    const auto chosen =
        choose_move(check, positions, {given.level == 0 ? perfect_level : given.level, given.seed});
    if (!chosen) throw GameOver();
    return merels_choice{to_c(chosen->move), chosen->perfect ? 1U : 0U, {}};
  });
}

}  // extern "C"
}  // namespace merels
