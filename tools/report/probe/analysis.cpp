#include "tools/report/probe/analysis.hpp"

#include <cstdint>
#include <map>

#include "db/index/symmetry.hpp"
#include "db/query/pressure.hpp"
#include "system/not_ready.hpp"

namespace merels {

void rank_moves(Analysis& analysis, const Database& database, Order order) {
  analysis.moves = database.moves(analysis.position, order);
  for (const RankedMove& move : analysis.moves) {
    analysis.losing_replies.push_back(losing_replies(database, analysis.position, move));
  }
}

void check_limit(Analysis& analysis, const Database& database, int limit, int lookahead) {
  DrawCheck check(database, {.limit = limit}, lookahead);
  const History game(&analysis.position, 1);
  analysis.draws = check.draws();
  attempt_each(analysis.moves, [&](const RankedMove& move) {
    analysis.moves_stand.push_back(check.check(game, move).stands);
  });
  // This comes last, so that it gains from what the moves' searches have settled.
  analysis.stands = check.check(game, analysis.value).stands;
}

std::vector<std::size_t> first_mirror_images(const Rules& rules, const Analysis& analysis) {
  std::map<std::uint64_t, std::size_t> first_by_key;
  std::vector<std::size_t> firsts;
  for (const RankedMove& ranked : analysis.moves) {
    const std::uint64_t key = symmetry_key(rules.board(), play(analysis.position, ranked.move));
    firsts.push_back(first_by_key.try_emplace(key, firsts.size()).first->second);
  }
  return firsts;
}

}  // namespace merels
