/* Prints a hash of the values in each subspace of a database.
 * Usage: scan DATABASE STEP SUBSPACE...
 * With a STEP of 1 it probes every position, up to symmetry, and otherwise one in STEP. */
#include <inttypes.h>
#include <merels.h>
#include <stdio.h>
#include <stdlib.h>

static const uint32_t past_board = 1U << 24;

/* The next greater set with as many stones: 0110 gives 1001. */
static uint32_t next_set(uint32_t set) {
  if (set == 0) return past_board;
  const uint32_t lowest = set & -set;
  const uint32_t carried = set + lowest;
  return carried | ((set ^ carried) >> 2) / lowest;
}

/* The two low bits of a symmetry rotate, the next reflects, and the last swaps the rings. */
static int is_least_image(uint32_t set) {
  for (int symmetry = 1; symmetry < 16; ++symmetry) {
    uint32_t image = 0;
    for (int point = 0; point < 24; ++point) {
      const int ring = symmetry & 8 ? 2 - point / 8 : point / 8;
      const int place = symmetry & 4 ? 8 - point % 8 : point % 8;
      image |= (set >> point & 1) << (8 * ring + (place + 2 * symmetry) % 8);
    }
    if (image < set) return 0;
  }
  return 1;
}

static void require(merels_status status) {
  if (status == MERELS_OK) return;
  (void)fprintf(stderr, "%s\n", merels_error_message());
  _Exit(1);
}

static void scan(const merels_database* database, long step, const char* name) {
  uint32_t counts[4];
  for (size_t i = 0; i < 4; ++i) counts[i] = (uint32_t)(name[2 * i] - '0');
  merels_position position = {.hands = {(uint8_t)counts[2], (uint8_t)counts[3]}};
  long seen = 0;
  uint64_t hash = 0;
  for (uint32_t white = (1U << counts[0]) - 1; white < past_board; white = next_set(white)) {
    if (!is_least_image(white)) continue;
    for (uint32_t black = (1U << counts[1]) - 1; black < past_board; black = next_set(black)) {
      if ((white & black) != 0 || seen++ % step != 0) continue;
      position.stones[MERELS_WHITE] = white;
      position.stones[MERELS_BLACK] = black;
      merels_value value;
      require(merels_probe(database, &position, merels_database_detail(database), &value));
      const int32_t fields[] = {value.outcome, value.dtc, value.dtw};
      for (int i = 0; i < 3; ++i) hash = hash * 1000003 + (uint32_t)fields[i];
    }
  }
  printf("%s %016" PRIx64 "\n", name, hash);
}

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  merels_database* database = NULL;
  require(merels_open(argv[1], NULL, &database));
  for (int i = 3; i < argc; ++i) scan(database, strtol(argv[2], NULL, 10), argv[i]);
  merels_close(database);
  return 0;
}
