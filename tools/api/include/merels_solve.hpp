// Solving for C++17 and later, on top of merels_solve.h, whose comments say what each call does.
// Every failure throws merels::Error.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "merels.hpp"
#include "merels_solve.h"

namespace merels {
inline namespace v1 {

using Solving = merels_solving;

// Makes the tables that the folder lacks, and opens it. An empty path is the default one. This
// thread calls `progress` ten times a second, and last with 1. An exception from it stops the
// solve.
inline Database solve(const std::optional<Rules>& rules = {},
                      const std::filesystem::path& path = {}, const Solving& options = {},
                      const std::function<void(double share_done)>& progress = {}) {
  const std::string folder = path.empty() ? default_path(rules.value_or(Rules())) : path.string();
  const internal::Owner<merels_solver> solver(
      internal::result_of<merels_solver*>(merels_begin_solve, internal::or_null(rules),
                                          folder.c_str(), &options),
      merels_free_solver);
  for (merels_solve_progress state = {};;) {
    if (progress) progress(state.share);
    if (state.done != 0) return Database(folder);
    internal::check(merels_wait_for_solve(solver.get(), 100, &state));
  }
}

}  // namespace v1
}  // namespace merels
