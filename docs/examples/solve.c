/* Solves a game, such as "no-flying --stones 5", into a folder, and shows the progress. */
#include <merels_solve.h>
#include <stdio.h>

int main(int count, char** arguments) {
  if (count != 3) {
    fputs("Usage: solve RULES FOLDER\n", stderr);
    return 2;
  }
  merels_rules rules;
  merels_solving options = {0};
  options.threads = MERELS_SOLVE_ON_ALL_CORES;
  merels_solver* solver = NULL;
  merels_solve_progress progress = {0};

  merels_status status = merels_named_rules(arguments[1], &rules);
  if (status == MERELS_OK) status = merels_begin_solve(&rules, arguments[2], &options, &solver);
  while (status == MERELS_OK && !progress.done) {
    status = merels_wait_for_solve(solver, 1000, &progress);
    if (status == MERELS_OK) printf("%.0f%%\n", 100 * progress.share);
  }
  if (status != MERELS_OK) fprintf(stderr, "%s\n", merels_error_message());
  merels_free_solver(solver);
  return status != MERELS_OK;
}
