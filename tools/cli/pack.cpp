// `merels pack`: writes a database's compact file.
#include "db/compact/writer/pack.hpp"

#include <fmt/core.h>

#include "db/system/limits.hpp"
#include "tools/cli/location.hpp"
#include "tools/cli/solve_options.hpp"
#include "tools/io/output.hpp"
#include "tools/io/progress.hpp"

namespace merels {
namespace {

std::uint64_t pack_with_progress(PackOptions options) {
  ProgressMeter meter("Packing");
  options.on_progress = [&](double share_done) { meter.update(share_done); };
  return pack(options);
}

int run_pack(const Arguments& arguments) {
  const std::string to = arguments.text("--to").value_or("");
  if (to.empty()) throw Error(Fault::bad_input, "name the file to write with --to FILE");
  const PackOptions options = {
      .from = database_path(arguments),
      .to = to,
      .with_distance = arguments.has("--with-distance"),
      .max_total = arguments.number("--max-total", 2 * fewest_stones, 2 * most_stones),
      .threads = read_threads(arguments)};
  require_tables(open_database(arguments));
  print(fmt::format("Wrote {}: {}\n", to, readable_size(pack_with_progress(options))));
  return 0;
}

}  // namespace

Command pack_subcommand() {
  return {"pack",
          "Write the compact form: one small file that --db also takes",
          {{"--to", "FILE", "The file to write"},
           {"--with-distance", "", "Add the plies to the next capture, which perfect play needs"},
           {"--max-total", "N", "Only the moving phase, with up to N stones in all"},
           threads_option()},
          {"merels pack --to standard.mrlz",
           "merels pack --to endgames.mrlz --max-total 12 --with-distance"},
          run_pack};
}

}  // namespace merels
