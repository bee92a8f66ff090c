// /api/overview: the statistics that the Database mode shows, without their histograms.
#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "db/query/statistics.hpp"
#include "game/notation/notation.hpp"
#include "system/io/json_values.hpp"
#include "tools/web/api/answers.hpp"

namespace merels {
namespace {

constexpr std::size_t longest_wins_listed = 10;

Json stones_json(const Subspace& subspace) {
  return {{"board", {subspace.mover_board, subspace.other_board}},
          {"hands", {subspace.mover_hand, subspace.other_hand}}};
}

Json with_counts(Json object, const Tally& tally) {
  object["wins"] = tally.wins;
  object["draws"] = tally.draws;
  object["losses"] = tally.losses;
  return object;
}

// The longest win of each subspace, longest first. If only some have distances, none is known to be
// among the longest.
Json longest_wins_json(const Statistics& statistics, bool to_end) {
  if (!to_end && statistics.dtc.partial()) return Json::array();
  std::vector<std::pair<Subspace, Longest>> wins;
  for (const auto& [subspace, tally] : statistics.solved) {
    const auto& distances = to_end ? tally.dtw : tally.dtc;
    if (distances && distances->wins.longest) wins.emplace_back(subspace, *distances->wins.longest);
  }
  std::stable_sort(wins.begin(), wins.end(),
                   [](const auto& a, const auto& b) { return a.second.plies > b.second.plies; });
  wins.resize(std::min(wins.size(), longest_wins_listed));
  Json list = Json::array();
  for (const auto& [subspace, win] : wins) {
    Json& item = list.emplace_back(stones_json(subspace));
    item["plies"] = win.plies;
    item["position"] = fen(statistics.rules, win.example);
  }
  return list;
}

Json missing_subspaces_json(const Statistics& statistics) {
  Json list = Json::array();
  auto solved = statistics.solved.begin();  // These are in the order of subspaces().
  for (const Subspace& subspace : subspaces(statistics.rules)) {
    if (solved != statistics.solved.end() && solved->subspace == subspace) {
      ++solved;
    } else {
      list.push_back(stones_json(subspace));
    }
  }
  return list;
}

}  // namespace

std::string overview_json(const Database& database) {
  const Rules& rules = database.rules();
  const Statistics statistics = gather_statistics(database.store(), rules, false);
  Json solved = Json::array();
  for (const auto& [subspace, tally] : statistics.solved) {
    solved.push_back(with_counts(stones_json(subspace), tally));
  }
  const bool to_end = statistics.dtw.present > 0 && !statistics.dtw.partial();
  const Value start = database.try_value(start_position(rules), Metric::outcome);
  return json_text({{"start", to_string(start.outcome)},
                    {"total", with_counts(Json::object(), statistics.total)},
                    {"subspaces", solved},
                    {"missing", missing_subspaces_json(statistics)},
                    {"longest_by", to_end ? "dtw" : "dtc"},
                    {"longest", longest_wins_json(statistics, to_end)}});
}

}  // namespace merels
