// `merels pack`: writes a database's compact file.
#include "db/pack/pack.hpp"

#include <fmt/core.h>

#include "db/query/open.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/machine/limits.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/solve_options.hpp"

namespace merels {
namespace {

std::uint64_t pack_with_progress(PackOptions options) {
  ProgressMeter meter("Packing");
  options.on_progress = [&](double share_done) { meter.update(share_done); };
  return pack(options);
}

std::optional<bool> distance_choice(const Arguments& arguments) {
  arguments.exclude("--with-distance", {"--without-distance"});
  if (!arguments.has_any({"--with-distance", "--without-distance"})) return std::nullopt;
  return arguments.has("--with-distance");
}

void note_lack_of_distances(const Store& packed) {
  for (const TableId& id : all_tables(packed.rules().value(), Metric::dtc)) {
    if (packed.has(id) || !packed.has({id.subspace})) continue;
    return tell(
        "Note: the database lacks distances, so the file is not enough for perfect play.\n");
  }
}

int run_pack(const Arguments& arguments) {
  const std::string to = arguments.text("--to").value_or("");
  if (to.empty()) throw Error(Fault::bad_input, "name the file to write with --to FILE");
  const PackOptions options = {
      .from = database_path(arguments),
      .to = to,
      .with_distance = distance_choice(arguments),
      .max_total = arguments.number("--max-total", 2 * fewest_stones, 2 * most_stones),
      .threads = read_threads(arguments),
      .force = arguments.has(force_option().name)};
  require_tables(open_database(arguments));
  print(fmt::format("Wrote {}: {}\n", to, readable_size(pack_with_progress(options))));
  if (!options.with_distance) note_lack_of_distances(*open_store(to));
  return 0;
}

}  // namespace

Command pack_subcommand() {
  return {"pack",
          "Write the compact form: one small file that --db also takes",
          {{"--to", "FILE", "The file to write"},
           force_option(),
           {"--without-distance", "", "Leave out the distances, which perfect play needs"},
           {"--with-distance", "", "Fail if the database lacks distances"},
           {"--max-total", "N", "Only the moving phase, with up to N stones in all"},
           threads_option()},
          {"merels pack --to standard.mrlz", "merels pack --to endgames.mrlz --max-total 12"},
          run_pack};
}

}  // namespace merels
