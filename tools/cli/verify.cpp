// `merels verify`: checks a database.
#include "db/verify/verify.hpp"

#include <climits>

#include "db/query/open.hpp"
#include "db/verify/compact_check.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/io/user.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/advice.hpp"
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

}  // namespace

int run_verify(CommandLine& line, const DatabaseOptions& where) {
  VerifyOptions options;
  bool json = false;
  line.add_flag("--full", options.full,
                "Check every position, not only a sample; carries on if interrupted");
  line.add_flag("--json", json, "Print the report as JSON");
  line.add_number("--seed", "N", options.seed, 0, INT_MAX,
                  "Which sample of positions to check (default: 1)");
  add_threads(line, options.threads);
  line.read({"merels verify", "merels verify --full --rules no-flying",
             "merels verify --db five --seed 7 --json"});

  const std::filesystem::path folder = where.path();
  require_tables(where.open());
  if (options.full) options.checkpoint_folder = checkpoint_folder();

  const VerifyReport report = verify_with_progress(folder, options);
  tell(problems_text(folder, report));
  print(json ? report_json(folder, options, report) : report_text(folder, options, report));
  if (report.failed()) return exit_status(Fault::damaged);
  return report.passed() ? 0 : exit_status(Fault::missing_table);
}

}  // namespace merels
