// Writes a database in its compact form. See docs/compact.md.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

namespace merels {

struct PackOptions {
  std::filesystem::path from = {};  // a folder of tables, or a compact file
  std::filesystem::path to = {};
  std::optional<bool> with_distance = {};  // By default it keeps all the dtc that there is.
  std::optional<int> max_total = {};       // only the moving phase, up to this many stones in all
  int threads = 0;                         // 0 means default_threads()
  bool force = false;  // Whether to replace a regular file even if something is lost by that.

  // A table of losses whose file has fewer bytes than this is stored even if a search could replace
  // it, since the space saved is not worth slower lookups. The size is an estimate.
  std::uint64_t always_store_below = 100'000;

  std::function<void(double share_done)> on_progress = {};
};

// Writes the file, as an OutputFile, and returns its size. Without `force`, it replaces a file only
// if that is a compact file of the same rules, and the new file has all of its tables. Throws Error
// at the start if the work will not fit in memory.
std::uint64_t pack(const PackOptions& options);

}  // namespace merels
