// Explanations and opening trees for C++17 and later, on top of merels_lines.h, whose comments say
// what each call does. Every failure throws merels::Error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "merels.hpp"
#include "merels_lines.h"

namespace merels {
inline namespace v1 {

using TreeOptions = merels_tree_options;

// These two point to the structs of merels_lines.h, and own them.
using Explanation = internal::Owner<const merels_explanation>;
using Tree = internal::Owner<const merels_tree>;

inline Explanation explain(const Database& database, const Position& position, const Move& move) {
  return {internal::result_of<const merels_explanation*>(merels_explain, database.handle(),
                                                         &position, &move),
          merels_free_explanation};
}

inline Tree opening_tree(const Database& database, const Position& position,
                         const TreeOptions& options = {}) {
  return {internal::result_of<const merels_tree*>(merels_opening_tree, database.handle(), &position,
                                                  &options),
          merels_free_tree};
}

inline std::vector<std::uint64_t> count_lines(const Database& database, const Position& position,
                                              int depth) {
  std::vector<std::uint64_t> lines(
      static_cast<std::size_t>(std::clamp<int>(depth, 1, MERELS_DEEPEST_OPENING)));
  internal::check(merels_count_lines(database.handle(), &position, depth, lines.data()));
  lines.resize(static_cast<std::size_t>(depth));
  return lines;
}

}  // namespace v1
}  // namespace merels
