/* libmerels for studies: searches, samples, statistics, reviews of games, and puzzles.
 *
 * What merels.h says of errors, threads and `reserved` fields holds here too, except that only one
 * thread at a time may use a merels_rows or a merels_puzzles. Each of those two keeps its database
 * open until it is freed itself. All work is done on the caller's thread, unless
 * the database comes from merels_with_threads.
 *
 * What the library allocates, the caller frees with the matching merels_free_ function. That also
 * frees all that it points to, and accepts null.
 */
#ifndef MERELS_STUDY_H
#define MERELS_STUDY_H

/* NOLINTBEGIN: this is C */
#include "merels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Searches and samples ---- */

enum { MERELS_ANY_PHASE = 0, MERELS_PLACING = 1, MERELS_MOVING = 2 };

/* Both ends are included. Use INT32_MAX for no upper end. */
typedef struct merels_range {
  int32_t least;
  int32_t most;
} merels_range;

/* Conditions that a position must all meet. With all zeros, every position does. */
typedef struct merels_filter {
  /* Stones on the board and then in hand, the mover's first, such as "5-4-1-1,7-4,*-3". Two counts
   * mean empty hands, and * is any count. Null stands for all subspaces. */
  const char* subspaces;
  int32_t phase;          /* MERELS_PLACING or _MOVING */
  int32_t outcome;        /* MERELS_WIN, _DRAW or _LOSS, for the side to move */
  merels_detail distance; /* MERELS_DTC or _DTW: that distance is within `plies` */
  merels_range plies;
  uint32_t partial; /* 1: leave out the subspaces that lack tables, instead of failing */
  uint32_t reserved[4];
} merels_filter;

/* The conditions of `merels find`. */
typedef struct merels_search {
  merels_filter filter;
  const merels_range* best_moves; /* unless null, how many legal moves keep the outcome */
  const merels_database* differs; /* unless null, a database that gives another outcome */
  uint64_t first;                 /* unless 0, the most matches to give */
  uint32_t mover; /* Sets of points. Some image of the position has the mover's stones on these, */
  uint32_t other; /* the other side's on these, */
  uint32_t empty; /* and none on these. */
  uint32_t zugzwang;     /* 1: in the moving phase, passing would give the mover a better outcome */
  uint32_t longest;      /* 1: only the matches with the longest distance */
  int32_t other_outcome; /* unless 0, the outcome in `differs`, as --other-value */
  uint32_t reserved[6];
} merels_search;

/* The options of `merels sample`, which gives the same rows for the same seed. */
typedef struct merels_sampling {
  merels_filter filter;
  uint32_t count;
  uint32_t seed;
  uint32_t from_play;        /* 1: the positions of games; 0: all positions are equally likely */
  uint32_t careless_percent; /* in play, how often any move will do */
  uint32_t reserved[4];
} merels_sampling;

typedef struct merels_row {
  merels_position position;
  merels_value value;
  uint64_t key;            /* as merels_position_key gives it */
  const merels_move* best; /* the moves that keep the outcome */
  size_t best_count;
  int32_t other_outcome; /* in the database `differs`; MERELS_UNKNOWN without one */
  uint32_t reserved[3];
} merels_row;

/* A search or a sample that is under way. */
typedef struct merels_rows merels_rows;

/* Begins to list every position that meets the conditions, once up to symmetry. It fails with
 * MERELS_MISSING_TABLE if a subspace that could have a match lacks tables. With `partial`, it fails
 * only if all of them do. */
MERELS_API merels_status merels_find(const merels_database* database, const merels_search* search,
                                     merels_rows** rows);

/* Begins a sample. It fails likewise, except that a filter with null `subspaces` is always partial.
 * It also fails if no position passes the filter. */
MERELS_API merels_status merels_sample(const merels_database* database,
                                       const merels_sampling* sampling, merels_rows** rows);

/* The same two, with the command's options as a text such as "subspace=5-4 dtc=20- zugzwang". A
 * value holds no blank. `differs` may be null. */
MERELS_API merels_status merels_find_where(const merels_database* database, const char* conditions,
                                           const merels_database* differs, merels_rows** rows);
MERELS_API merels_status merels_sample_where(const merels_database* database,
                                             const char* conditions, merels_rows** rows);

typedef struct merels_progress {
  uint64_t found;     /* the rows that have been given or skipped so far */
  double share;       /* of the work that is done, from 0 to 1 */
  uint32_t done;      /* 1: there are no more rows */
  uint32_t subspaces; /* that could have a match */
  uint32_t left_out;  /* of those, for lack of tables */
  uint32_t reserved[5];
} merels_progress;

MERELS_API merels_status merels_rows_progress(const merels_rows* rows, merels_progress* progress);

/* Takes one step, and gives its rows, which last until the next step. A step may find none, so go
 * on until the progress says `done`. A search's step takes a fraction of a second, and a sample's
 * makes up to a million rows. After a step has failed, so does every later one. */
MERELS_API merels_status merels_next_rows(merels_rows* rows, const merels_row** next,
                                          size_t* count);

/* The labels of a row: `value.outcome`, its distances, `best`, `key` and `other_outcome`. */
enum {
  MERELS_WITH_OUTCOME = 1,
  MERELS_WITH_DISTANCES = 2,
  MERELS_WITH_BEST = 4,
  MERELS_WITH_KEY = 8,
  MERELS_WITH_OTHER = 16,
  MERELS_WITH_ALL = 31
};

/* The same, but quicker: it gives at most `most` rows, and keeps the rest for later steps. Only the
 * sum of `labels` is worked out, and the others may be empty or unknown. */
MERELS_API merels_status merels_next_rows_with(merels_rows* rows, uint32_t labels, size_t most,
                                               const merels_row** next, size_t* count);

/* Takes one step, and only counts its rows. In a search that is far quicker. */
MERELS_API merels_status merels_skip_rows(merels_rows* rows);

MERELS_API void merels_free_rows(merels_rows* rows);

/* So many classes of a subspace have these outcomes in two databases. */
typedef struct merels_value_change {
  uint64_t classes;
  uint8_t subspace[4]; /* the mover's and the other side's stones on the board, then in hand */
  int32_t outcome;
  int32_t other_outcome;
  uint32_t reserved[3];
} merels_value_change;

typedef struct merels_value_changes {
  const merels_value_change* rows; /* each pair that occurs, equal ones too */
  size_t row_count;
  uint32_t subspaces; /* as in merels_progress */
  uint32_t left_out;
  uint32_t reserved[4];
} merels_value_changes;

/* The table of `merels find --differs --table`, for conditions as merels_find_where takes them. */
MERELS_API merels_status merels_count_value_changes(const merels_database* database,
                                                    const char* conditions,
                                                    const merels_database* other,
                                                    const merels_value_changes** changes);

MERELS_API void merels_free_value_changes(const merels_value_changes* changes);

/* ---- Statistics ---- */

/* counts[n] positions have a distance of n plies, and the longest is length - 1. The length is 0 if
 * there are no such positions, or if their distances are not stored. */
typedef struct merels_histogram {
  const uint64_t* counts;
  size_t length;
  merels_position longest; /* an example, unless the length is 0 */
} merels_histogram;

typedef struct merels_tally {
  uint8_t subspace[4]; /* the mover's and the other side's stones on the board, then in hand */
  uint8_t has_dtc;     /* 1: that distance is stored */
  uint8_t has_dtw;
  uint8_t reserved[10];
  uint64_t wins;
  uint64_t draws;
  uint64_t losses;
  merels_histogram dtc_wins;
  merels_histogram dtc_losses;
  merels_histogram dtw_wins;
  merels_histogram dtw_losses;
} merels_tally;

typedef struct merels_statistics {
  merels_tally total;         /* its `subspace` is all zeros */
  const merels_tally* solved; /* one for each subspace that has tables */
  size_t solved_count;
  size_t unsolved_count; /* the subspaces that are left out */
  uint32_t reserved[4];
} merels_statistics;

/* How to count: every arrangement of the stones, or once up to the board's symmetries. Add
 * MERELS_REACHABLE to either for only the positions that play can reach. */
typedef int32_t merels_counting;
enum { MERELS_POSITIONS = 0, MERELS_CLASSES = 1, MERELS_REACHABLE = 2 };

/* The figures of `merels stats`. They come from the front of each table, so this is quick. */
MERELS_API merels_status merels_gather_statistics(const merels_database* database,
                                                  merels_counting counting,
                                                  const merels_statistics** statistics);

MERELS_API void merels_free_statistics(const merels_statistics* statistics);

/* ---- Reviews ---- */

/* A value that needs a missing table is MERELS_UNKNOWN. */
typedef struct merels_reviewed_ply {
  merels_position position; /* before the move */
  merels_move move;         /* a last move that closes a mill may lack its capture */
  uint32_t mistake;         /* 1: the move is known to have made the outcome worse */
  merels_value before;      /* of the position, for the player who moves */
  merels_value after;       /* of the move, for the same player, that move included */
  const char* name;         /* of the move, such as "g4-g7xf4" */
  const merels_move* best;  /* the moves that are known to keep the outcome */
  size_t best_count;
  uint32_t reserved[4];
} merels_reviewed_ply;

/* Texts are UTF-8 and never null. They may quote the record, control characters included. */
typedef struct merels_game {
  const char* white;
  const char* black;
  const char* result;   /* as recorded: "1-0", "0-1", "1/2-1/2" or "*" */
  const char* error;    /* why the game could not be read or played to its end, or "" */
  const char* missing;  /* the first table that a value needs and the database lacks, or "" */
  const char* warnings; /* a line for each doubt about the game's rules or its text, or "" */
  const merels_reviewed_ply* plies; /* up to the error, if there is one */
  size_t ply_count;
  merels_position last;
  merels_value last_value; /* for the side to move there */
  int32_t decisive_ply;    /* the last mistake, counted from 1; 0 if there is none */
  uint32_t reserved[7];
} merels_game;

typedef struct merels_review {
  const merels_game* games;
  size_t game_count;
  uint32_t reserved[4];
} merels_review;

/* Reviews each game in `size` bytes of UTF-8 or Windows-1252, as `merels analyse` does. `format` is
 * a name such as "openspiel", or null if the text itself shows it. A faulty game, or one of other
 * rules than the database's, gets an `error`. The call fails if the text holds no game. */
MERELS_API merels_status merels_review_games(const merels_database* database, const char* text,
                                             size_t size, const char* format,
                                             const merels_review** review);

MERELS_API void merels_free_review(const merels_review* review);

/* ---- Puzzles ---- */

/* The options of `merels puzzles`, which gives the same puzzles for the same seed. */
typedef struct merels_puzzle_options {
  uint64_t seed;
  int32_t outcome;         /* MERELS_WIN to win, MERELS_DRAW to save a draw, or 0 for either */
  int32_t phase;           /* MERELS_PLACING or _MOVING, or 0 for either */
  merels_range difficulty; /* within 1 to 9; zeros give 3 to 8 */
  uint32_t reserved[6];
} merels_puzzle_options;

typedef struct merels_puzzle {
  merels_position position;
  int32_t outcome; /* that the side to move must keep */
  int32_t difficulty;
  const merels_move* solution; /* both sides' moves, beginning and ending with the solver's */
  size_t length;
  uint32_t reserved[8];
} merels_puzzle;

/* A source of puzzles, no two of which are alike. */
typedef struct merels_puzzles merels_puzzles;

MERELS_API merels_status merels_make_puzzles(const merels_database* database,
                                             const merels_puzzle_options* options,
                                             merels_puzzles** puzzles);

/* Gives a puzzle that lasts until the next call, or null if a long search finds no more. */
MERELS_API merels_status merels_next_puzzle(merels_puzzles* puzzles, const merels_puzzle** puzzle);

MERELS_API void merels_free_puzzles(merels_puzzles* puzzles);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
