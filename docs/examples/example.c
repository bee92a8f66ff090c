/* Prints the value of a position and its best move: example DATABASE [MOVES] */
#include <merels.h>
#include <stdio.h>

static merels_status advise(const merels_database* database, const char* moves) {
  static const char* const names[] = {"unknown", "loss", "draw", "win"};
  const merels_rules* rules = merels_database_rules(database);
  merels_position position = {0};
  merels_ranked_move best = {0};
  char move[MERELS_TEXT_SIZE];

  merels_status status = merels_parse_position(rules, "start", &position);
  if (!status) status = merels_play_moves(rules, &position, moves);
  if (!status) status = merels_best_move(database, &position, MERELS_PRESSURE, &best);
  if (!status) status = merels_format_move(rules, &position, &best.move, move, sizeof move);
  if (!status) printf("%s, by %s\n", names[best.value.outcome], move);
  return status;
}

int main(int argc, char** argv) {
  merels_database* database = NULL;
  merels_status status = merels_open(argc > 1 ? argv[1] : "", NULL, &database);
  if (!status) status = advise(database, argc > 2 ? argv[2] : "");
  if (status) fprintf(stderr, "%s\n", merels_error_message());
  merels_close(database);
  return status;
}
