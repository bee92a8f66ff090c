// `merels pack`: writes a database's compact file.
#include "db/pack/pack.hpp"

#include <fmt/core.h>

#include "db/query/open.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/machine/limits.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

void note_lack_of_distances(const Store& packed) {
  for (const TableId& id : all_tables(packed.rules().value(), Metric::dtc)) {
    if (packed.has(id) || !packed.has({id.subspace})) continue;
    return tell(
        "Note: the database lacks distances, so the file is not enough for perfect play.\n");
  }
}

}  // namespace

int run_pack(CommandLine& line, const DatabaseOptions& where) {
  PackOptions options;
  add_output_file(line, options.to, options.force, "The file to write");
  line.add_flag_callback(
      "--without-distance", [&] { options.with_distance = false; },
      "Leave out the distances, which perfect play needs");
  line.add_flag_callback(
          "--with-distance", [&] { options.with_distance = true; },
          "Fail if the database lacks distances")
      ->excludes("--without-distance");
  add_max_total(line, options.max_total);
  add_threads(line, options.threads);
  line.read({"merels pack --to standard.mrlz", "merels pack --to endgames.mrlz --max-total 12"});

  options.from = where.path();
  require_tables(where.open());
  ProgressMeter meter("Packing");
  options.on_progress = [&](double share_done) { meter.update(share_done); };
  const std::uint64_t bytes = pack(options);
  meter.clear();
  print(fmt::format("Wrote {}: {}\n", options.to.string(), readable_size(bytes)));
  if (!options.with_distance) note_lack_of_distances(*open_store(options.to));
  return 0;
}

}  // namespace merels
