/* libmerels: the exact value of any position of Nine Men's Morris, from a Merels database.
 *
 * Every function may be called from any number of threads at once, except that merels_close()
 * must be the last call on its database. None prints, exits or throws. A call that fails leaves
 * its results as they were, unless it says otherwise. Pointers must not be null, unless it says so.
 *
 * The structs keep their size and layout in later versions, which may give a meaning to their
 * `reserved` fields. Zero will always mean what it means today, so start a struct from `{0}`.
 *
 * merels_arrays.h adds threads and more calls for many positions at once.
 * merels_study.h adds searches, samples, statistics, reviews of games and puzzles.
 * merels_solve.h makes databases, with a library of its own.
 */
#ifndef MERELS_H
#define MERELS_H

/* NOLINTBEGIN: this is C */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MERELS_EXPORTS)
#define MERELS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MERELS_API __attribute__((visibility("default")))
#else
#define MERELS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

/* Later versions may add statuses, so treat every value but MERELS_OK as a failure. */
typedef int32_t merels_status;
enum {
  MERELS_OK = 0,
  MERELS_BAD_INPUT = 1,     /* a position, move, text or argument that makes no sense */
  MERELS_MISSING_TABLE = 2, /* the answer needs a table that is not there */
  MERELS_DAMAGED = 3,       /* a file is truncated, altered, foreign or too new */
  MERELS_READ_FAILED = 4,   /* the system could not open or read a file */
  MERELS_NO_MEMORY = 5,
  MERELS_GAME_OVER = 6, /* there is no best move, since the game has ended */
  MERELS_NOT_READY = 7  /* a read callback has still to fetch some bytes; call again */
};

/* The message of this thread's last failed call. It stays valid until the thread's next failure. */
MERELS_API const char* merels_error_message(void);

/* The library's version, such as "1.2.0". */
MERELS_API const char* merels_version(void);

/* Enough room for any text that a merels_format_ function writes, with its final zero. */
enum { MERELS_TEXT_SIZE = 256 };

/* ---- Rules ---- */

enum { MERELS_WHITE = 0, MERELS_BLACK = 1 };

/* When a stone that stands in a mill may be taken. */
enum { MERELS_MILL_STONES_LAST = 0, MERELS_MILL_STONES_NEVER = 1, MERELS_MILL_STONES_ALWAYS = 2 };

typedef struct merels_rules {
  uint8_t stones[2];             /* by colour, 3 to 12 */
  uint8_t flying;                /* 1: three stones may move anywhere; 2: once none is in hand */
  uint8_t double_mill_takes_two; /* 1: a move that closes two mills takes two stones */
  uint8_t mill_stones;           /* one of MERELS_MILL_STONES_ */
  uint8_t diagonals;             /* 1: lines join the corners of the rings */
  uint8_t move_while_placing;    /* 1: stones may slide before all are placed */
  uint8_t full_board_draws;      /* 1: a full board is a draw, and not a loss for the mover */
  uint32_t draw_after;           /* plies without a capture or placement that draw; 0: no limit */
  uint32_t reserved[5];          /* zero, or as the library has filled them for further rules */
} merels_rules;

/* Reads what follows --rules on the command line, such as "lasker" or "no-flying --stones 5". This
 * is the way to choose --board, --capture and --ending-draw-after, which are kept in `reserved`. */
MERELS_API merels_status merels_named_rules(const char* name, merels_rules* rules);

/* Writes the nearest named rules and the switches that differ: "no-flying --stones 5". */
MERELS_API merels_status merels_format_rules(const merels_rules* rules, char* text, size_t size);

/* ---- Positions and moves ----
 *
 *   7   0--------1--------2     Bit p of a set stands for point p.
 *   6   |  8-----9----10  |     A point has the same number on every board that has it.
 *   5   |  | 16-17-18  |  |     The standard board lacks point 24, the centre.
 *   4   7-15-23 24 19-11--3
 *   3   |  | 22-21-20  |  |
 *   2   | 14----13----12  |
 *   1   6--------5--------4
 *       a  b  c  d  e  f  g
 */

typedef struct merels_board {
  uint32_t points;     /* the set of those that the board has */
  uint32_t symmetries; /* 8 or 16 */
  uint32_t link_count;
  uint32_t mill_count;
  uint32_t links[48]; /* each is a set of two points, between which a stone can slide */
  uint32_t mills[32]; /* each is a set of three points */
  uint32_t reserved[4];
} merels_board;

/* The points and lines of the board that these rules are played on. */
MERELS_API merels_status merels_rules_board(const merels_rules* rules, merels_board* board);

typedef struct merels_position {
  uint32_t stones[2];       /* by colour: the set of points that it holds */
  uint8_t hands[2];         /* by colour: stones still to place */
  uint8_t turn;             /* MERELS_WHITE or MERELS_BLACK */
  uint8_t pending_captures; /* the mover has closed a mill and has still to take this many */
  uint32_t quiet_plies;     /* since the last capture or placement */
  uint32_t reserved[2];
} merels_position;

enum { MERELS_NO_POINT = -1 };

/* One ply: a placement, slide or flight together with its captures. */
typedef struct merels_move {
  int16_t from;   /* MERELS_NO_POINT for a placement */
  int16_t to;     /* both are MERELS_NO_POINT if the move only makes or declines captures */
  uint32_t taken; /* the set of stones that it takes */
  uint32_t reserved;
} merels_move;

/* Reads "start", a Sanmill FEN or a GBGP position. */
MERELS_API merels_status merels_parse_position(const merels_rules* rules, const char* text,
                                               merels_position* position);

/* Writes a Sanmill FEN. */
MERELS_API merels_status merels_format_position(const merels_rules* rules,
                                                const merels_position* position, char* text,
                                                size_t size);

/* Enough room for the text of merels_draw_board, with its final zero. */
enum { MERELS_BOARD_SIZE = 1024 };

/* Draws the board in lines of ASCII, with W for White's stones and B for Black's. */
MERELS_API merels_status merels_draw_board(const merels_rules* rules,
                                           const merels_position* position, char* text,
                                           size_t size);

/* Two positions have the same key exactly if they differ only by a symmetry of the board, the
 * colours and the no-progress count. Keys are the same in every version. Those of different boards
 * cannot be compared. */
MERELS_API merels_status merels_position_key(const merels_rules* rules,
                                             const merels_position* position, uint64_t* key);

/* Reads a legal move with all its captures, such as "g7" or "g4-g7xf4". Under --capture may,
 * "g7x-" closes a mill and takes nothing. */
MERELS_API merels_status merels_parse_move(const merels_rules* rules,
                                           const merels_position* position, const char* text,
                                           merels_move* move);

/* Writes a legal move in the form that merels_parse_move reads. */
MERELS_API merels_status merels_format_move(const merels_rules* rules,
                                            const merels_position* position,
                                            const merels_move* move, char* text, size_t size);

/* Sets `count` to the number of legal moves, and writes as many of them as `room` allows. If that
 * is 0, `moves` may be null. The no-progress limit is ignored. */
MERELS_API merels_status merels_legal_moves(const merels_rules* rules,
                                            const merels_position* position, merels_move* moves,
                                            size_t room, size_t* count);

/* Plays a legal move, and updates the position. */
MERELS_API merels_status merels_play(const merels_rules* rules, merels_position* position,
                                     const merels_move* move);

/* Plays a list such as "1. a7 d6 2. d7 f4". If the last move closes a mill and names no stone, its
 * capture is pending. */
MERELS_API merels_status merels_play_moves(const merels_rules* rules, merels_position* position,
                                           const char* moves);

/* ---- Databases ---- */

typedef struct merels_database merels_database;

/* Null, or all zeros, gives the defaults. */
typedef struct merels_options {
  uint64_t cache_bytes; /* for decoded blocks; 0: 128 MiB for a folder, 16 MiB for a compact file */
  uint64_t reserved[7];
} merels_options;

/* Opens a folder of tables or a compact file. Tables are opened when they are first needed. */
MERELS_API merels_status merels_open(const char* path, const merels_options* options,
                                     merels_database** database);

/* Enough room for the text of merels_default_path on Linux and macOS, with its final zero. */
enum { MERELS_PATH_SIZE = 4096 };

/* Writes the path that the command line takes for these rules: $MERELS_DB, else their folder in the
 * user's data folder. It need not exist. Null `rules` are the standard ones. */
MERELS_API merels_status merels_default_path(const merels_rules* rules, char* text, size_t size);

/* Opens a database as the command line does. A null `path` is merels_default_path. A database with
 * other rules is refused, unless `rules` is null. */
MERELS_API merels_status merels_open_for(const merels_rules* rules, const char* path,
                                         const merels_options* options, merels_database** database);

/* Opens a compact file in memory. The bytes are not copied, and must outlive the database. */
MERELS_API merels_status merels_open_memory(const void* bytes, size_t size,
                                            const merels_options* options,
                                            merels_database** database);

/* Opens a compact file that starts at `offset` of an open file. The descriptor stays the caller's,
 * who may close it at once. */
MERELS_API merels_status merels_open_descriptor(int descriptor, uint64_t offset,
                                                const merels_options* options,
                                                merels_database** database);

/* Copies `size` bytes from `offset` of a compact file to `bytes`, and returns MERELS_OK. It runs on
 * the threads that use the database, and must not call the library.
 *
 * A host that cannot wait, such as a web page, may note the range and return MERELS_NOT_READY. The
 * library then asks for other ranges that it will probably need. Unless it finds the answer without
 * them, it fails with that status: fetch the ranges, keep them, and repeat the call. This works for
 * the functions of this header, but not for those of merels_study.h. Any other status makes the
 * call fail with MERELS_READ_FAILED. */
typedef merels_status (*merels_read_callback)(void* context, uint64_t offset, void* bytes,
                                              size_t size);

/* Opens a compact file of `size` bytes, which `read` delivers. `context` is passed on to it, and
 * may be null. */
MERELS_API merels_status merels_open_callback(merels_read_callback read, void* context,
                                              uint64_t size, const merels_options* options,
                                              merels_database** database);

/* Frees the database. Null is allowed. */
MERELS_API void merels_close(merels_database* database);

/* The rules that the database was solved for. The pointer lasts as long as the database. */
MERELS_API const merels_rules* merels_database_rules(const merels_database* database);

/* How much is known of a position. Each level includes those before it, and takes longer. */
typedef int32_t merels_detail;
enum { MERELS_OUTCOME = 0, MERELS_DTC = 1, MERELS_DTW = 2 };

/* The most detail that any of the database's tables holds. */
MERELS_API merels_detail merels_database_detail(const merels_database* database);

/* ---- Values ---- */

enum { MERELS_UNKNOWN = 0, MERELS_LOSS = 1, MERELS_DRAW = 2, MERELS_WIN = 3 };
enum { MERELS_NO_DISTANCE = -1 };

/* For the side to move, with best play: the winner hurries and the loser delays. A distance is
 * MERELS_NO_DISTANCE for a draw, and may be so if it was not asked for or is not stored. */
typedef struct merels_value {
  int32_t outcome; /* MERELS_WIN, _DRAW or _LOSS; MERELS_UNKNOWN only where a function says so */
  int32_t dtc;     /* plies up to and including the next capture or placement, or to the end */
  int32_t dtw;     /* plies to the end of the game */
  uint32_t reserved[3];
} merels_value;

/* Looks up a position's value. Asking for more detail than the database has is not an error. */
MERELS_API merels_status merels_probe(const merels_database* database,
                                      const merels_position* position, merels_detail detail,
                                      merels_value* value);

/* Puts the value of positions[i] in values[i], far more quickly than single probes would. A
 * position that is bad or needs a missing table gets MERELS_UNKNOWN, the others are still answered,
 * and the status and the message are those of the first such. Any other failure ends the call, and
 * leaves the positions not yet answered unknown. If `count` is 0, the arrays may be null. */
MERELS_API merels_status merels_probe_batch(const merels_database* database,
                                            const merels_position* positions, size_t count,
                                            merels_detail detail, merels_value* values);

typedef struct merels_ranked_move {
  merels_move move;
  merels_value value; /* for the player who makes the move, that move included */
  uint8_t ends_game;
  uint8_t reserved[11];
} merels_ranked_move;

/* How to order the moves that draw: as they come, or those first that press the opponent most. */
typedef int32_t merels_order;
enum { MERELS_PLAIN = 0, MERELS_PRESSURE = 1 };

/* The legal moves, best first: wins from the quickest, draws, losses from the slowest, and last,
 * as MERELS_UNKNOWN, moves into missing tables. `room` and `count` are as in merels_legal_moves. */
MERELS_API merels_status merels_rank_moves(const merels_database* database,
                                           const merels_position* position, merels_detail detail,
                                           merels_order order, merels_ranked_move* moves,
                                           size_t room, size_t* count);

/* The first move of merels_rank_moves at full detail. It fails unless that move is certain to keep
 * the outcome. In a database without distances the move keeps a win, but need not make progress. */
MERELS_API merels_status merels_best_move(const merels_database* database,
                                          const merels_position* position, merels_order order,
                                          merels_ranked_move* best);

/* The legal moves that keep the position's outcome, in no order of merit: all if it is lost, and
 * none if the game is over. This is much quicker than ranking them. It fails if a table that it
 * needs is missing. `room` and `count` are as in merels_legal_moves. */
MERELS_API merels_status merels_keeping_moves(const merels_database* database,
                                              const merels_position* position, merels_move* moves,
                                              size_t room, size_t* count);

/* ---- Playing ---- */

/* How hard a drawing move makes the opponent's life. All are zero for any other move. */
typedef struct merels_pressure {
  double score;           /* MERELS_PRESSURE puts the highest first */
  int32_t replies;        /* the opponent's legal moves */
  int32_t losing_replies; /* those that turn the draw into a loss */
  uint32_t reserved[4];
} merels_pressure;

/* Ranks the moves as MERELS_PRESSURE does, and puts the pressure of moves[i] in pressures[i].
 * `room` is that of each array. */
MERELS_API merels_status merels_rank_by_pressure(const merels_database* database,
                                                 const merels_position* position,
                                                 merels_detail detail, merels_ranked_move* moves,
                                                 merels_pressure* pressures, size_t room,
                                                 size_t* count);

/* Why a line of play goes no further. Without distances it is cut short after 100 plies. */
enum {
  MERELS_LINE_GAME_OVER = 0,
  MERELS_LINE_REPETITION = 1,
  MERELS_LINE_CUT_SHORT = 2,
  MERELS_LINE_MISSING_TABLE = 3
};

typedef struct merels_line {
  const merels_move* moves;
  size_t length;
  merels_position last; /* after those moves */
  int32_t end;          /* one of MERELS_LINE_ */
  /* With MERELS_DTW the winner hurries and the loser delays. With MERELS_DTC the moves only make
   * progress, and with MERELS_OUTCOME they only keep the value. */
  merels_detail guide;
  uint32_t reserved[4];
} merels_line;

/* Plays merels_best_move for both sides. It fails if a missing table leaves even the first move
 * uncertain. The caller must free the line. */
MERELS_API merels_status merels_best_line(const merels_database* database,
                                          const merels_position* position, merels_order order,
                                          const merels_line** line);

/* Frees the line and its moves. Null is allowed. */
MERELS_API void merels_free_line(const merels_line* line);

enum { MERELS_WEAKEST_LEVEL = 1, MERELS_PERFECT_LEVEL = 10 };

/* The move of an opponent of this level, or the status MERELS_GAME_OVER. Only level 10 reads
 * tables; the others search a few plies. The seed chooses among equally good moves, and the same
 * arguments always give the same move.
 *
 * Level 10 is not perfect if merels_database_detail is MERELS_OUTCOME. It then keeps the value and
 * searches for progress, but may not finish a long win. */
MERELS_API merels_status merels_opponent_move(const merels_database* database,
                                              const merels_position* position, int32_t level,
                                              uint64_t seed, merels_move* move);

/* An opponent, and the draw rules of its game beyond those of the database. */
typedef struct merels_opponent {
  uint64_t seed;
  int32_t level;       /* 1 to 10; 0: 10 */
  uint32_t limit;      /* plies without a capture or placement that draw; 0: no further limit */
  uint32_t repetition; /* 1: the third occurrence of a position draws */
  uint32_t reserved[5];
} merels_opponent;

typedef struct merels_choice {
  merels_move move;
  uint32_t perfect; /* 1: no move does better, under the draw rules too; 0: that is not known */
  uint32_t reserved[4];
} merels_choice;

/* Like merels_opponent_move, for the last of the `length` positions of a game. Level 10 then steers
 * by the draw rules and avoids repeating itself. The positions since the last capture or placement
 * are enough. A null `opponent` gives the defaults. */
MERELS_API merels_status merels_choose_move(const merels_database* database,
                                            const merels_position* game, size_t length,
                                            const merels_opponent* opponent, merels_choice* choice);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
