/* The C column of interfaces.py. Usage: client FEATURE DATABASE COUNT <LINES
 * What the library allocates lasts until the program ends. */
#include <merels_study.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#if __has_include(<merels_arrays.h>)
#include <merels_arrays.h>
#define HAS_ARRAYS
#endif

enum { most_moves = 1024 };

typedef struct {
  const char* feature;
  merels_database* database;
  size_t count;
  merels_position* positions;
  char* text;
} Job;

static void check(merels_status status) {
  if (status == MERELS_OK) return;
  fprintf(stderr, "%s\n", merels_error_message());
  exit(1);
}

static int is(const Job* job, const char* feature) { return strcmp(job->feature, feature) == 0; }

static void ask_one(const Job* job, const merels_position* position) {
  static merels_ranked_move moves[most_moves];
  const merels_database* database = job->database;
  const merels_line* line = NULL;
  size_t count = 0;
  if (is(job, "one outcome")) {
    check(merels_probe(database, position, MERELS_OUTCOME, &moves->value));
  } else if (is(job, "ranked moves")) {
    check(
        merels_rank_moves(database, position, MERELS_DTW, MERELS_PLAIN, moves, most_moves, &count));
  } else if (is(job, "level 10")) {
    check(merels_opponent_move(database, position, MERELS_PERFECT_LEVEL, 0, &moves->move));
  } else {
    check(merels_best_line(database, position, MERELS_PLAIN, &line));
  }
}

static void list_rows(const Job* job) {
  const merels_sampling sampling = {.count = job->count, .seed = 1};
  const merels_search search = {.filter = {.subspaces = "7-6", .outcome = MERELS_LOSS},
                                .first = job->count};
  merels_rows* rows = NULL;
  check(is(job, "find") ? merels_find(job->database, &search, &rows)
                        : merels_sample(job->database, &sampling, &rows));
  for (merels_progress progress = {0}; !progress.done;
       check(merels_rows_progress(rows, &progress))) {
    const merels_row* next = NULL;
    size_t count = 0;
    check(merels_next_rows(rows, &next, &count));
  }
}

static void run(const Job* job) {
  const merels_database* database = job->database;
  const merels_detail detail = strstr(job->feature, "outcomes") ? MERELS_OUTCOME : MERELS_DTW;
  if (strstr(job->feature, "batch")) {
    merels_value* values = calloc(job->count, sizeof *values);
    check(merels_probe_batch(database, job->positions, job->count, detail, values));
    free(values);
  } else if (strstr(job->feature, "all moves")) {
#ifdef HAS_ARRAYS
    size_t room = 0;
    check(merels_move_values(database, job->positions, job->count, detail, NULL, 0, &room));
    merels_move_value* moves = calloc(room, sizeof *moves);
    check(merels_move_values(database, job->positions, job->count, detail, moves, room, &room));
    free(moves);
#else
    exit(0);
#endif
  } else if (is(job, "review")) {
    const merels_review* review = NULL;
    check(merels_review_games(database, job->text, strlen(job->text), NULL, &review));
  } else if (is(job, "sample") || is(job, "find")) {
    list_rows(job);
  } else if (is(job, "puzzles")) {
    merels_puzzles* puzzles = NULL;
    const merels_puzzle* puzzle = NULL;
    check(merels_make_puzzles(database, &(merels_puzzle_options){.seed = 1}, &puzzles));
    for (size_t i = 0; i < job->count; ++i) check(merels_next_puzzle(puzzles, &puzzle));
  } else if (is(job, "statistics")) {
    const merels_statistics* statistics = NULL;
    check(merels_gather_statistics(database, MERELS_POSITIONS, &statistics));
  } else {
    for (size_t i = 0; i < job->count; ++i) ask_one(job, &job->positions[i]);
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + ((double)time.tv_nsec / 1e9);
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  static Job job;
  job = (Job){.feature = argv[1], .count = strtoul(argv[3], NULL, 10)};
  check(merels_open(argv[2], NULL, &job.database));
#ifdef HAS_ARRAYS
  check(merels_with_threads(job.database, sysconf(_SC_NPROCESSORS_ONLN), &job.database));
#endif
  size_t size = 0;
  if (getdelim(&job.text, &size, '\0', stdin) < 0) return 2;
  job.positions = calloc(job.count, sizeof *job.positions);
  const int has_positions = strchr(job.text, '/') != NULL;
  for (size_t i = 0; has_positions && i < job.count; ++i) {
    check(merels_parse_position(merels_database_rules(job.database), strsep(&job.text, "\n"),
                                &job.positions[i]));
  }
  const double began = now();
  run(&job);
  printf("%f\n", now() - began);
  return 0;
}
