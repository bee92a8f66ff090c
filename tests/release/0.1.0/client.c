/* Calls every function of merels.h, and prints the results. Run it among the databases. */
#include <fcntl.h>
#include <merels.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define SHOW(expression) printf("%s = %ld\n", #expression, (long)(expression))
#define FIELD(type, field) \
  printf("%s.%s: %zu bytes at %zu\n", #type, #field, sizeof((type){0}.field), offsetof(type, field))

static void show_layouts(void) {
  SHOW(sizeof(merels_rules));
  FIELD(merels_rules, stones);
  FIELD(merels_rules, flying);
  FIELD(merels_rules, double_mill_takes_two);
  FIELD(merels_rules, mill_stones);
  FIELD(merels_rules, diagonals);
  FIELD(merels_rules, move_while_placing);
  FIELD(merels_rules, full_board_draws);
  FIELD(merels_rules, draw_after);
  SHOW(sizeof(merels_position));
  FIELD(merels_position, stones);
  FIELD(merels_position, hands);
  FIELD(merels_position, turn);
  FIELD(merels_position, pending_captures);
  FIELD(merels_position, quiet_plies);
  SHOW(sizeof(merels_move));
  FIELD(merels_move, from);
  FIELD(merels_move, to);
  FIELD(merels_move, taken);
  SHOW(sizeof(merels_options));
  FIELD(merels_options, cache_bytes);
  SHOW(sizeof(merels_value));
  FIELD(merels_value, outcome);
  FIELD(merels_value, dtc);
  FIELD(merels_value, dtw);
  SHOW(sizeof(merels_ranked_move));
  FIELD(merels_ranked_move, move);
  FIELD(merels_ranked_move, value);
  FIELD(merels_ranked_move, ends_game);
  SHOW(sizeof(merels_status));
  SHOW(sizeof(merels_detail));
  SHOW(sizeof(merels_order));
}

static void show_constants(void) {
  SHOW(MERELS_OK);
  SHOW(MERELS_BAD_INPUT);
  SHOW(MERELS_MISSING_TABLE);
  SHOW(MERELS_DAMAGED);
  SHOW(MERELS_READ_FAILED);
  SHOW(MERELS_NO_MEMORY);
  SHOW(MERELS_GAME_OVER);
  SHOW(MERELS_TEXT_SIZE);
  SHOW(MERELS_WHITE);
  SHOW(MERELS_BLACK);
  SHOW(MERELS_MILL_STONES_LAST);
  SHOW(MERELS_MILL_STONES_NEVER);
  SHOW(MERELS_MILL_STONES_ALWAYS);
  SHOW(MERELS_NO_POINT);
  SHOW(MERELS_OUTCOME);
  SHOW(MERELS_DTC);
  SHOW(MERELS_DTW);
  SHOW(MERELS_UNKNOWN);
  SHOW(MERELS_LOSS);
  SHOW(MERELS_DRAW);
  SHOW(MERELS_WIN);
  SHOW(MERELS_NO_DISTANCE);
  SHOW(MERELS_PLAIN);
  SHOW(MERELS_PRESSURE);
}

static void show_rules(const merels_rules* rules) {
  char text[MERELS_TEXT_SIZE] = "";
  SHOW(merels_format_rules(rules, text, sizeof text));
  printf("%s: %d %d %d %d %d %d %d %d %u\n", text, rules->stones[0], rules->stones[1],
         rules->flying, rules->double_mill_takes_two, rules->mill_stones, rules->diagonals,
         rules->move_while_placing, rules->full_board_draws, rules->draw_after);
}

static void show_value(merels_value value) {
  printf("outcome %d, dtc %d, dtw %d\n", value.outcome, value.dtc, value.dtw);
}

static void show_move(merels_move move) {
  printf("from %d to %d, taking %x\n", move.from, move.to, move.taken);
}

static void play(void) {
  const char* names[] = {"no-flying", "tournament", "lasker", "morabaraba", "standard"};
  merels_rules rules = {0};
  for (int i = 0; i < 5; ++i) {
    SHOW(merels_named_rules(names[i], &rules));
    show_rules(&rules);
  }
  merels_position position = {0};
  merels_move move = {0};
  char text[MERELS_TEXT_SIZE] = "";
  size_t count = 0;
  SHOW(merels_parse_position(&rules, "w:wa7,d7:bd6,f4:3", &position));
  SHOW(merels_legal_moves(&rules, &position, NULL, 0, &count));
  SHOW(count);
  SHOW(merels_parse_move(&rules, &position, "g7xf4", &move));
  show_move(move);
  SHOW(merels_format_move(&rules, &position, &move, text, sizeof text));
  puts(text);
  SHOW(merels_play(&rules, &position, &move));
  SHOW(merels_play_moves(&rules, &position, "b6 a1 f6"));
  printf("%x %x %d %d %d %d %u\n", position.stones[0], position.stones[1], position.hands[0],
         position.hands[1], position.turn, position.pending_captures, position.quiet_plies);
  SHOW(merels_format_position(&rules, &position, text, sizeof text));
  puts(text);
  SHOW(merels_parse_position(&rules, "nonsense", &position));
  SHOW(strlen(merels_error_message()) > 0);
}

static void look_up_and_close(merels_database* database) {
  const merels_rules* rules = merels_database_rules(database);
  const merels_detail detail = merels_database_detail(database);
  show_rules(rules);
  SHOW(detail);
  merels_position positions[2] = {0};
  merels_value values[2] = {0};
  SHOW(merels_parse_position(rules, "start", &positions[0]));
  SHOW(merels_probe(database, &positions[0], detail, &values[0]));
  show_value(values[0]);
  SHOW(merels_play_moves(rules, &positions[0], "g7 b4 g4"));
  positions[1].stones[MERELS_WHITE] = positions[1].stones[MERELS_BLACK] = 7;
  SHOW(merels_probe_batch(database, positions, 2, detail, values));
  show_value(values[0]);
  SHOW(values[1].outcome);
  merels_move moves[64] = {0};
  merels_ranked_move ranked[2] = {0};
  size_t count = 0;
  SHOW(merels_keeping_moves(database, &positions[0], moves, 64, &count));
  SHOW(count);
  SHOW(merels_rank_moves(database, &positions[0], detail, MERELS_PLAIN, ranked, 2, &count));
  SHOW(count);
  show_value(ranked[0].value);
  show_value(ranked[1].value);
  SHOW(merels_play_moves(rules, &positions[0], "d3"));
  SHOW(merels_best_move(database, &positions[0], MERELS_PRESSURE, &ranked[0]));
  SHOW(ranked[0].value.outcome);
  SHOW(ranked[0].ends_game);
  SHOW(merels_play_moves(rules, &positions[0], "g1xd3"));
  SHOW(merels_best_move(database, &positions[0], MERELS_PLAIN, &ranked[0]));
  merels_close(database);
}

int main(void) {
  static char bytes[1 << 16];
  const merels_options options = {.cache_bytes = 1 << 20};
  merels_database* database = NULL;
  SHOW(strlen(merels_version()) > 0);
  show_layouts();
  show_constants();
  play();
  SHOW(merels_open("make.sh", NULL, &database));
  if (merels_open("end", &options, &database) != MERELS_OK) return 1;
  look_up_and_close(database);

  const int descriptor = open("end.mrlz", O_RDONLY);
  const ssize_t size = read(descriptor, bytes, sizeof bytes);
  if (merels_open_descriptor(descriptor, 0, NULL, &database) != MERELS_OK) return 1;
  close(descriptor);
  look_up_and_close(database);
  if (merels_open_memory(bytes, (size_t)size, &options, &database) != MERELS_OK) return 1;
  look_up_and_close(database);
  merels_close(NULL);
  return 0;
}
