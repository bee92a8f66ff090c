/* libmerels for arrays: the values of all moves, keys and images, for many positions at once.
 *
 * What merels.h says of errors, threads and `reserved` fields holds here too, except that a call
 * that fails may have written some of its results. Its message then begins with the index of the
 * first item that is bad or needs a missing table, as in "position 7: ". An array may be null if it
 * is empty, and may have up to 2^31 - 1 positions. As in merels_legal_moves, moves stay legal once
 * a no-progress limit has drawn the game.
 */
#ifndef MERELS_ARRAYS_H
#define MERELS_ARRAYS_H

/* NOLINTBEGIN: this is C */
#include "merels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gives a second handle to the same tables and cache. Through it the functions of this header,
 * merels_probe_batch, searches, samples, reviews and puzzles use up to `threads` threads, from 1 to
 * 4096, which end with each call. Results do not depend on their number. Close both handles. */
MERELS_API merels_status merels_with_threads(const merels_database* database, uint32_t threads,
                                             merels_database** copy);

/* A legal move, and its value as in merels_ranked_move. */
typedef struct merels_move_value {
  int32_t row;   /* the index of its position */
  int8_t origin; /* these three are `from`, `to` and `taken` of merels_move */
  int8_t target;
  int8_t outcome;
  uint8_t ends_game;
  uint32_t taken;
  int32_t dtc;
  int32_t dtw;
} merels_move_value;

/* Sets `length` to the number of legal moves of all the positions, and writes as many of them as
 * `room` allows: by row, and then as in merels_legal_moves. With no room, it only counts. */
MERELS_API merels_status merels_move_values(const merels_database* database,
                                            const merels_position* positions, size_t count,
                                            merels_detail detail, merels_move_value* moves,
                                            size_t room, size_t* length);

/* Puts into after[i] the position after moves[i], of which only `row`, `origin`, `target` and
 * `taken` are read. The message for an illegal one begins as in "move 7: ". */
MERELS_API merels_status merels_play_batch(const merels_database* database,
                                           const merels_position* positions, size_t count,
                                           const merels_move_value* moves, size_t length,
                                           merels_position* after);

/* OpenSpiel numbers the points from 0 in rows from the top: a7 d7 g7 b6 and so on. An *action*
 * under 24 places or takes a stone there, and any other is 24 + 24 * origin + target. So a capture
 * is an action of its own, in a position with `pending_captures`. Actions cannot show another
 * board than `nine`, or a declined capture, so the next two functions refuse such rules. */
enum { MERELS_ACTIONS = 600, MERELS_ILLEGAL = -128 };

/* Puts into values[MERELS_ACTIONS * i + a] the outcome of action a in positions[i], for the player
 * who makes it: 1, 0, -1 or MERELS_ILLEGAL. Closing a mill has the outcome of its best capture. */
MERELS_API merels_status merels_action_values(const merels_database* database,
                                              const merels_position* positions, size_t count,
                                              int8_t* values);

/* Puts into after[i] the position after actions[i] in positions[i]. */
MERELS_API merels_status merels_play_actions(const merels_database* database,
                                             const merels_position* positions, size_t count,
                                             const int32_t* actions, merels_position* after);

/* Puts into keys[i] what merels_position_key gives for positions[i]. */
MERELS_API merels_status merels_position_keys(const merels_database* database,
                                              const merels_position* positions, size_t count,
                                              uint64_t* keys);

/* Symmetries 0 to 3 turn the board clockwise by that many quarters. 4 to 7 first mirror it in the
 * line from a7 to g1. 8 to 15 do the same as 0 to 7, and exchange the outermost and the inner
 * ring. On a board with only 8 symmetries, they are 0 to 7 again. */
enum { MERELS_SYMMETRIES = 16 };

/* Puts into images[MERELS_SYMMETRIES * i + s] the image of positions[i] under symmetry s. */
MERELS_API merels_status merels_position_images(const merels_database* database,
                                                const merels_position* positions, size_t count,
                                                merels_position* images);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
