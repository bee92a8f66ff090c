// `merels sample`: prints random positions with their labels, as CSV.

#include "study/search/sample/sampler.hpp"
#include "system/machine/threads.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/row_printer.hpp"

namespace merels {

int run_sample(CommandLine& line, const DatabaseOptions& where) {
  NamedValues conditions;
  CsvGuard guard = CsvGuard::text;
  add_conditions(line, sample_conditions(), conditions);
  add_csv_guard(line, guard);
  line.read({"merels sample --count 100000 --seed 7 > train.csv",
             "merels sample --from play --careless 20 --phase moving",
             "merels sample --subspace '*-3' --value win --dtc 20-"});

  const Database database = where.open(label_cache_bytes);
  // A subspace that is named may need only a small solve.
  if (!conditions.has("subspace")) require_tables(database);
  const SampleRequest request = read_sample_request(database.rules(), conditions);
  Sampler sampler(database, request, on_all_cores());
  print_rows(sampler, {database.rules(), guard}, "Sampling");
  return 0;
}

}  // namespace merels
