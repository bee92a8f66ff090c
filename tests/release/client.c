/* Follows docs/library.md of release 0.1.0. It calls every function, so each must stay exported. */
#include <merels_study.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == MERELS_OK)

static void expect(int holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "client.c:%d: %s is false. Last error: %s\n", line, condition,
          merels_error_message());
  exit(1);
}

static void play(void) {
  merels_rules rules = {0};
  merels_position position = {0};
  merels_move move = {0};
  char text[MERELS_BOARD_SIZE] = "";
  size_t count = 0;
  OK(merels_named_rules("lasker", &rules));
  EXPECT(!merels_format_rules(&rules, text, sizeof text) && strcmp(text, "lasker") == 0);
  OK(merels_named_rules("standard", &rules));
  EXPECT(merels_parse_position(&rules, "nonsense", &position) == MERELS_BAD_INPUT);
  OK(merels_parse_position(&rules, "w:wa7,d7:bd6,f4:3", &position));
  EXPECT(!merels_legal_moves(&rules, &position, NULL, 0, &count) && count == 21);
  EXPECT(!merels_parse_move(&rules, &position, "g7xf4", &move) && move.taken == 1 << 11);
  OK(merels_format_move(&rules, &position, &move, text, sizeof text));
  EXPECT(strcmp(text, "g7xf4") == 0);
  OK(merels_play(&rules, &position, &move));
  OK(merels_play_moves(&rules, &position, "b6 a1 f6"));
  OK(merels_format_position(&rules, &position, text, sizeof text));
  EXPECT(strcmp(text, "********/@@*****@/OO***O*O b p r 4 5 3 5 0 1 0 0 0 0 0 0 5") == 0);
  EXPECT(!merels_draw_board(&rules, &position, text, sizeof text) && strchr(text, 'W'));
}

static void look_up(const merels_database* database) {
  const merels_rules* rules = merels_database_rules(database);
  merels_position position = {0};
  merels_value value = {0};
  merels_move move = {0};
  merels_ranked_move best = {0};
  merels_pressure pressure = {0};
  const merels_line* line = NULL;
  size_t count = 0;
  EXPECT(merels_database_detail(database) == MERELS_DTW);
  OK(merels_parse_position(rules, "start", &position));
  EXPECT(!merels_probe(database, &position, MERELS_DTW, &value) && value.dtw == 23);
  EXPECT(!merels_best_line(database, &position, MERELS_PLAIN, &line) && line->length == 23);
  EXPECT(merels_best_move(database, &line->last, MERELS_PLAIN, &best) == MERELS_GAME_OVER);
  merels_free_line(line);

  OK(merels_play_moves(rules, &position, "g7 b4 g4"));
  EXPECT(!merels_probe_batch(database, &position, 1, MERELS_DTW, &value) && value.dtw == 10);
  EXPECT(!merels_keeping_moves(database, &position, NULL, 0, &count) && count == 21);
  OK(merels_rank_moves(database, &position, MERELS_DTW, MERELS_PLAIN, &best, 1, &count));
  EXPECT(best.value.outcome == MERELS_LOSS && best.value.dtw == 10);
  OK(merels_rank_by_pressure(database, &position, MERELS_DTW, &best, &pressure, 1, &count));
  EXPECT(!merels_opponent_move(database, &position, MERELS_PERFECT_LEVEL, 1, &move) &&
         move.to == 4);
}

static void study(const merels_database* database) {
  const merels_search search = {.filter.subspaces = "1-2-2-1", .filter.outcome = MERELS_DRAW};
  merels_rows* rows = NULL;
  merels_progress progress = {0};
  OK(merels_find(database, &search, &rows));
  while (!progress.done) EXPECT(!merels_skip_rows(rows) && !merels_rows_progress(rows, &progress));
  EXPECT(progress.found == 12);
  merels_free_rows(rows);

  const merels_row* row = NULL;
  size_t count = 0;
  uint64_t key = 0;
  OK(merels_sample(database, &(merels_sampling){.count = 2, .seed = 7}, &rows));
  EXPECT(!merels_next_rows(rows, &row, &count) && count == 2);
  EXPECT(!merels_position_key(merels_database_rules(database), &row->position, &key) &&
         key == row->key);
  merels_free_rows(rows);

  const merels_statistics* statistics = NULL;
  OK(merels_gather_statistics(database, MERELS_CLASSES, &statistics));
  EXPECT(statistics->total.draws == 487);
  merels_free_statistics(statistics);

  const char game[] = "1. g7 b4 2. g4 d3 3. g1xb4 1-0";
  const merels_review* review = NULL;
  OK(merels_review_games(database, game, strlen(game), NULL, &review));
  EXPECT(review->games[0].ply_count == 5 && review->games[0].plies[0].after.dtw == 27);
  merels_free_review(review);

  merels_puzzles* puzzles = NULL;
  const merels_puzzle* puzzle = NULL;
  OK(merels_make_puzzles(database, &(merels_puzzle_options){.outcome = MERELS_DRAW}, &puzzles));
  EXPECT(!merels_next_puzzle(puzzles, &puzzle) && puzzle && puzzle->outcome == MERELS_DRAW);
  merels_free_puzzles(puzzles);
}

static merels_status copy_bytes(void* file, uint64_t offset, void* bytes, size_t size) {
  memcpy(bytes, (const char*)file + offset, size);
  return MERELS_OK;
}

static void open_compact_file(void) {
  static char bytes[1 << 16];
  FILE* file = fopen("end.mrlz", "rb");
  EXPECT(file != NULL);
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  merels_database* databases[3] = {0};
  OK(merels_open_memory(bytes, size, NULL, &databases[0]));
  OK(merels_open_descriptor(fileno(file), 0, NULL, &databases[1]));
  OK(merels_open_callback(copy_bytes, bytes, size, NULL, &databases[2]));
  fclose(file);
  for (int i = 0; i < 3; ++i) {
    const merels_position position = {.stones = {0x200440, 0x801002}};
    merels_value value = {0};
    OK(merels_probe(databases[i], &position, MERELS_DTC, &value));
    EXPECT(value.outcome == MERELS_WIN && value.dtc == 3);
    merels_close(databases[i]);
  }
}

int main(void) {
  merels_database* database = NULL;
  EXPECT(strlen(merels_version()) > 0);
  OK(merels_open("end", &(merels_options){.cache_bytes = 1 << 20}, &database));
  play();
  look_up(database);
  study(database);
  merels_close(database);
  open_compact_file();
}
