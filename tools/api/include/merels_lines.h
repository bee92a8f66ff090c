/* libmerels for coaches: why a move wins or loses, and trees of the opening.
 *
 * What merels_study.h says of errors, threads and freeing holds here too.
 */
#ifndef MERELS_LINES_H
#define MERELS_LINES_H

/* NOLINTBEGIN: this is C */
#include "merels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Explanations ---- */

/* A missing table shortens the line, and leaves it without a reason. */
typedef struct merels_explained_line {
  const merels_move* moves; /* of both sides */
  size_t length;
  const char* reason; /* a sentence, or "" if none fits */
  const char* motif;  /* its kind, such as "two_threats", or "" */
  uint32_t reserved[4];
} merels_explained_line;

/* Either line may be empty. */
typedef struct merels_explanation {
  /* From the position after the move: the opponent's win or, if the move has given a win away, the
   * defence that now draws. */
  merels_explained_line refutation;
  /* From the position before the move, if that is won. It begins with the move if that wins. */
  merels_explained_line win;
  uint32_t reserved[8];
} merels_explanation;

/* Explains a legal move, as `merels probe --why` does. */
MERELS_API merels_status merels_explain(const merels_database* database,
                                        const merels_position* position, const merels_move* move,
                                        const merels_explanation** explanation);

MERELS_API void merels_free_explanation(const merels_explanation* explanation);

/* ---- Openings ---- */

enum { MERELS_FOR_BOTH = 0, MERELS_FOR_WHITE = 1, MERELS_FOR_BLACK = 2 };
enum { MERELS_DEEPEST_OPENING = 100 }; /* in plies */

/* The options of `merels openings`. Zeros give its defaults. */
typedef struct merels_tree_options {
  const char* moves; /* such as "d6 f4", which lead from the position to the root; or null */
  int32_t depth;     /* in plies from the root */
  int32_t side;      /* MERELS_FOR_WHITE or _BLACK for a repertoire */
  uint32_t reserved[6];
} merels_tree_options;

/* A move of the tree, and the position after it. Other nodes are given by their index. */
typedef struct merels_tree_node {
  merels_position position;
  merels_move move;
  int32_t outcome;            /* for the side that has moved */
  int32_t parent;             /* -1 for the root, which has no move */
  int32_t transposes_to;      /* the node of the same class from which play goes on, or -1 */
  const merels_move* mirrors; /* the parent's other moves that lead to this class */
  size_t mirror_count;
  const merels_move* losing; /* the replies that turn a draw into a loss, if they were counted */
  size_t losing_count;
  merels_explained_line refutation; /* empty unless the move is a mistake that loses */
  uint32_t reserved[4];
} merels_tree_node;

typedef struct merels_tree {
  const merels_tree_node* nodes; /* ply by ply, and so the root first */
  size_t node_count;
  const char* record; /* the tree as a record with variations */
  uint32_t reserved[4];
} merels_tree;

/* It fails with MERELS_BAD_INPUT if the tree is too large for a record. */
MERELS_API merels_status merels_opening_tree(const merels_database* database,
                                             const merels_position* position,
                                             const merels_tree_options* options,
                                             const merels_tree** tree);

MERELS_API void merels_free_tree(const merels_tree* tree);

/* Writes `depth` counts: lines[n] lines of n + 1 plies keep the value with every move. */
MERELS_API merels_status merels_count_lines(const merels_database* database,
                                            const merels_position* position, int32_t depth,
                                            uint64_t* lines);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
