// Writes a database in its compact form. See docs/compact.md.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

namespace merels {

struct PackOptions {
  std::filesystem::path from = {};  // a folder of tables, or a compact file
  std::filesystem::path to = {};
  bool with_distance = false;
  std::optional<int> max_total = {};  // only the moving phase, up to this many stones in all
  int threads = 0;                    // 0 means default_threads()

  // A table of losses whose file has fewer bytes than this is stored even if a search could replace
  // it, since the space saved is not worth slower lookups. The size is an estimate.
  std::uint64_t least_left_out = 100'000;

  std::function<void(double share_done)> on_progress = {};
};

// Writes the file and returns its size. The file appears whole or not at all, and replaces only
// another compact file. Throws Error at the start if the work will not fit under ulimit -v or -d.
std::uint64_t pack(const PackOptions& options);

}  // namespace merels
