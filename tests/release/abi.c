/* The binary interface of libmerels.so.1, which programs that are already built rely on. */
#include <assert.h>
#include <merels_study.h>

static_assert(MERELS_OK == 0 && MERELS_BAD_INPUT == 1 && MERELS_MISSING_TABLE == 2 &&
                  MERELS_DAMAGED == 3 && MERELS_READ_FAILED == 4 && MERELS_NO_MEMORY == 5 &&
                  MERELS_GAME_OVER == 6 && MERELS_NOT_READY == 7,
              "statuses");
static_assert(MERELS_TEXT_SIZE == 256 && MERELS_BOARD_SIZE == 1024, "sizes of texts");
static_assert(MERELS_WHITE == 0 && MERELS_BLACK == 1 && MERELS_MILL_STONES_LAST == 0 &&
                  MERELS_MILL_STONES_NEVER == 1 && MERELS_MILL_STONES_ALWAYS == 2 &&
                  MERELS_NO_POINT == -1,
              "rules and moves");
static_assert(MERELS_OUTCOME == 0 && MERELS_DTC == 1 && MERELS_DTW == 2 && MERELS_UNKNOWN == 0 &&
                  MERELS_LOSS == 1 && MERELS_DRAW == 2 && MERELS_WIN == 3 &&
                  MERELS_NO_DISTANCE == -1,
              "values");
static_assert(MERELS_PLAIN == 0 && MERELS_PRESSURE == 1 && MERELS_LINE_GAME_OVER == 0 &&
                  MERELS_LINE_REPETITION == 1 && MERELS_LINE_CUT_SHORT == 2 &&
                  MERELS_LINE_MISSING_TABLE == 3 && MERELS_WEAKEST_LEVEL == 1 &&
                  MERELS_PERFECT_LEVEL == 10,
              "play");
static_assert(MERELS_ANY_PHASE == 0 && MERELS_PLACING == 1 && MERELS_MOVING == 2 &&
                  MERELS_POSITIONS == 0 && MERELS_CLASSES == 1,
              "studies");
static_assert(sizeof(merels_status) == 4 && sizeof(merels_detail) == 4 &&
                  sizeof(merels_order) == 4 && sizeof(merels_counting) == 4,
              "types of constants");

/* The figures are for 64-bit pointers. Reserved fields are left out, as they may be put to use. */
#if UINTPTR_MAX == UINT64_MAX
#define AT(field, offset, size) \
  (offsetof(Struct, field) == (offset) && sizeof((Struct){0}.field) == (size))
#define LAYOUT(type, size, fields)                              \
  {                                                             \
    typedef type Struct;                                        \
    static_assert(sizeof(Struct) == (size) && (fields), #type); \
  }

/* Nothing calls this: it only gives each typedef a scope. */
/* NOLINTBEGIN(bugprone-sizeof-expression): some fields are pointers. */
void assert_layouts(void) {
  LAYOUT(merels_rules, 32,
         AT(stones, 0, 2) && AT(flying, 2, 1) && AT(double_mill_takes_two, 3, 1) &&
             AT(mill_stones, 4, 1) && AT(diagonals, 5, 1) && AT(move_while_placing, 6, 1) &&
             AT(full_board_draws, 7, 1) && AT(draw_after, 8, 4));
  LAYOUT(merels_board, 352,
         AT(points, 0, 4) && AT(symmetries, 4, 4) && AT(link_count, 8, 4) &&
             AT(mill_count, 12, 4) && AT(links, 16, 192) && AT(mills, 208, 128));
  LAYOUT(merels_position, 24,
         AT(stones, 0, 8) && AT(hands, 8, 2) && AT(turn, 10, 1) && AT(pending_captures, 11, 1) &&
             AT(quiet_plies, 12, 4));
  LAYOUT(merels_move, 12, AT(from, 0, 2) && AT(to, 2, 2) && AT(taken, 4, 4));
  LAYOUT(merels_options, 64, AT(cache_bytes, 0, 8));
  LAYOUT(merels_value, 24, AT(outcome, 0, 4) && AT(dtc, 4, 4) && AT(dtw, 8, 4));
  LAYOUT(merels_ranked_move, 48, AT(move, 0, 12) && AT(value, 12, 24) && AT(ends_game, 36, 1));
  LAYOUT(merels_pressure, 32, AT(score, 0, 8) && AT(replies, 8, 4) && AT(losing_replies, 12, 4));
  LAYOUT(merels_line, 64,
         AT(moves, 0, 8) && AT(length, 8, 8) && AT(last, 16, 24) && AT(end, 40, 4) &&
             AT(guide, 44, 4));
  LAYOUT(merels_range, 8, AT(least, 0, 4) && AT(most, 4, 4));
  LAYOUT(merels_filter, 48,
         AT(subspaces, 0, 8) && AT(phase, 8, 4) && AT(outcome, 12, 4) && AT(distance, 16, 4) &&
             AT(plies, 20, 8));
  LAYOUT(merels_search, 120,
         AT(filter, 0, 48) && AT(best_moves, 48, 8) && AT(differs, 56, 8) && AT(first, 64, 8) &&
             AT(mover, 72, 4) && AT(other, 76, 4) && AT(empty, 80, 4) && AT(zugzwang, 84, 4) &&
             AT(longest, 88, 4));
  LAYOUT(merels_sampling, 80,
         AT(filter, 0, 48) && AT(count, 48, 4) && AT(seed, 52, 4) && AT(from_play, 56, 4) &&
             AT(careless_percent, 60, 4));
  LAYOUT(merels_row, 88,
         AT(position, 0, 24) && AT(value, 24, 24) && AT(key, 48, 8) && AT(best, 56, 8) &&
             AT(best_count, 64, 8) && AT(other_outcome, 72, 4));
  LAYOUT(merels_progress, 48,
         AT(found, 0, 8) && AT(share, 8, 8) && AT(done, 16, 4) && AT(subspaces, 20, 4) &&
             AT(left_out, 24, 4));
  LAYOUT(merels_histogram, 40, AT(counts, 0, 8) && AT(length, 8, 8) && AT(longest, 16, 24));
  LAYOUT(merels_tally, 200,
         AT(subspace, 0, 4) && AT(has_dtc, 4, 1) && AT(has_dtw, 5, 1) && AT(wins, 16, 8) &&
             AT(draws, 24, 8) && AT(losses, 32, 8) && AT(dtc_wins, 40, 40) &&
             AT(dtc_losses, 80, 40) && AT(dtw_wins, 120, 40) && AT(dtw_losses, 160, 40));
  LAYOUT(merels_statistics, 240,
         AT(total, 0, 200) && AT(solved, 200, 8) && AT(solved_count, 208, 8) &&
             AT(unsolved_count, 216, 8));
  LAYOUT(merels_reviewed_ply, 128,
         AT(position, 0, 24) && AT(move, 24, 12) && AT(mistake, 36, 4) && AT(before, 40, 24) &&
             AT(after, 64, 24) && AT(name, 88, 8) && AT(best, 96, 8) && AT(best_count, 104, 8));
  LAYOUT(merels_game, 144,
         AT(white, 0, 8) && AT(black, 8, 8) && AT(result, 16, 8) && AT(error, 24, 8) &&
             AT(missing, 32, 8) && AT(warnings, 40, 8) && AT(plies, 48, 8) &&
             AT(ply_count, 56, 8) && AT(last, 64, 24) && AT(last_value, 88, 24) &&
             AT(decisive_ply, 112, 4));
  LAYOUT(merels_review, 32, AT(games, 0, 8) && AT(game_count, 8, 8));
  LAYOUT(merels_puzzle_options, 48,
         AT(seed, 0, 8) && AT(outcome, 8, 4) && AT(phase, 12, 4) && AT(difficulty, 16, 8));
  LAYOUT(merels_puzzle, 80,
         AT(position, 0, 24) && AT(outcome, 24, 4) && AT(difficulty, 28, 4) &&
             AT(solution, 32, 8) && AT(length, 40, 8));
}
/* NOLINTEND(bugprone-sizeof-expression) */
#endif
