#include "tools/analysis/analysis.hpp"

#include <cstdint>
#include <map>

#include "db/index/symmetry.hpp"

namespace merels {

std::vector<std::size_t> first_mirror_images(const Analysis& analysis) {
  std::map<std::uint64_t, std::size_t> first_by_key;
  std::vector<std::size_t> firsts;
  for (const RankedMove& ranked : analysis.moves) {
    const std::uint64_t key = symmetry_key(play(analysis.position, ranked.move));
    firsts.push_back(first_by_key.try_emplace(key, firsts.size()).first->second);
  }
  return firsts;
}

}  // namespace merels
