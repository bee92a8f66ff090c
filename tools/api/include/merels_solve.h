/* libmerels_solve: makes a database, as `merels solve` does. It needs libmerels and OpenMP.
 *
 * What merels.h says of errors and `reserved` fields holds here too. A solve runs in the
 * background, on threads of its own. Only one thread at a time may use its merels_solver, and a
 * forked child may begin solves, but must leave its parent's alone.
 */
#ifndef MERELS_SOLVE_H
#define MERELS_SOLVE_H

/* NOLINTBEGIN: this is C */
#include "merels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What is stored beside the outcomes: dtc, nothing, or dtc and dtw. */
enum { MERELS_DISTANCE_CAPTURE = 0, MERELS_DISTANCE_NONE = 1, MERELS_DISTANCE_END = 2 };

/* As many threads as `merels solve` takes: $OMP_NUM_THREADS, else one a core. */
enum { MERELS_SOLVE_ON_ALL_CORES = -1 };

/* Null, or all zeros, gives the defaults. */
typedef struct merels_solving {
  uint64_t memory_bytes; /* the most to use; 0: what helps, if it is free */
  int32_t distance;      /* one of MERELS_DISTANCE_ */
  int32_t threads;       /* that solve, beside one that writes the files; 0: one */
  int32_t max_total;     /* only the moving phase, with up to 6 to 24 stones in all; 0: the game */
  uint32_t reachable;    /* 1: also find which positions play can reach */
  uint32_t reserved[10];
} merels_solving;

/* Reads what follows --memory on the command line, such as "4G" or "2.5GiB". */
MERELS_API merels_status merels_parse_size(const char* text, uint64_t* bytes);

typedef struct merels_solver merels_solver;

/* Begins to make the tables that a folder lacks. A null `path` is merels_default_path. Null `rules`
 * are the folder's own, or the standard ones if it has no tables. The caller must free the solver.
 */
MERELS_API merels_status merels_begin_solve(const merels_rules* rules, const char* path,
                                            const merels_solving* options, merels_solver** solver);

typedef struct merels_solve_progress {
  double share;  /* of this solve's work that is done, from 0; it is 1 only at the end */
  uint32_t done; /* 1: all tables are written, and the folder is unlocked */
  uint32_t reserved[5];
} merels_solve_progress;

/* Waits until the solve has ended, but at most `milliseconds`. If the solve has failed, so does
 * this call and every later one. MERELS_READ_FAILED then also stands for a failed write, a folder
 * that another solver is using, and a solve that needs more memory than it may have. */
MERELS_API merels_status merels_wait_for_solve(merels_solver* solver, uint32_t milliseconds,
                                               merels_solve_progress* progress);

/* Stops the solve if it is still running, and returns once its memory and its folder are free. The
 * finished tables stay, and a later solve carries on from them. Null is allowed. */
MERELS_API void merels_free_solver(merels_solver* solver);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
