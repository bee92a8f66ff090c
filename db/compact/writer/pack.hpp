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
  int threads = 0;                    // 0: one for each core

  // A table of losses whose file is smaller is not worth the deeper search.
  std::uint64_t least_left_out = 100'000;

  std::function<void(double share_done)> on_progress = {};
};

// Returns the size of the file, which appears whole or not at all. It replaces only a compact file.
std::uint64_t pack(const PackOptions& options);

}  // namespace merels
