// The `verify` command: its options, its progress meter and its exit status.
#include "db/verify/verify.hpp"

#include <limits>

#include "db/query/open.hpp"
#include "db/verify/compact_check.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/io/user.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/solve_options.hpp"
#include "tools/report/verify_report.hpp"

namespace merels {
namespace {

// Checkpoints go in the user's cache folder. The database's own folder may be read-only, and a
// checkpoint that came with a copy of it would vouch for checks that were never run here.
std::filesystem::path checkpoint_folder() {
  if (const auto folder = cache_folder()) return *folder;
  tell(
      "There is no cache folder to write to, so this check cannot resume if it is interrupted; "
      "set XDG_CACHE_HOME to name one.\n");
  return {};
}

VerifyReport verify_with_progress(const std::filesystem::path& path, VerifyOptions options) {
  constexpr std::array labels = {"Reading files", "Checking a sample", "Checking every position",
                                 "Unpacking"};
  std::optional<VerifyStage> shown;
  std::optional<ProgressMeter> meter;
  options.on_progress = [&](VerifyStage stage, double share_done) {
    if (!meter || shown != stage) meter.emplace(labels.at(static_cast<std::size_t>(stage)));
    shown = stage;
    meter->update(share_done);
  };
  return is_compact_path(path) ? verify_compact(path, options) : verify(Folder(path), options);
}

int run_verify(const Arguments& arguments) {
  VerifyOptions options = {.full = arguments.has("--full"), .threads = read_threads(arguments)};
  if (const auto seed = arguments.number("--seed", 0, std::numeric_limits<int>::max())) {
    options.seed = *seed;
  }
  const std::filesystem::path folder = database_path(arguments);
  require_tables(open_database(arguments));
  if (options.full) options.checkpoint_folder = checkpoint_folder();

  const VerifyReport report = verify_with_progress(folder, options);
  tell(problems_text(folder, report));
  print(arguments.has("--json") ? report_json(folder, options, report)
                                : report_text(folder, options, report));
  if (report.failed()) return exit_status(Fault::damaged);
  return report.passed() ? 0 : exit_status(Fault::missing_table);
}

}  // namespace

Command verify_subcommand() {
  return {"verify",
          "Check a database: its files, and its values against the rules",
          {{"--full", "", "Check every position, not only a sample; carries on if interrupted"},
           {"--json", "", "Print the report as JSON"},
           {"--seed", "N", "Which sample of positions to check (default: 1)"},
           threads_option()},
          {"merels verify", "merels verify --full --rules no-flying",
           "merels verify --db five --seed 7 --json"},
          run_verify};
}

}  // namespace merels
