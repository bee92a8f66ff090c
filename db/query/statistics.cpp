#include "db/query/statistics.hpp"

#include <algorithm>

#include "db/index/symmetry.hpp"
#include "db/table/missing_table.hpp"

namespace merels {
namespace {

void add(DistanceHistogram& sum, const DistanceHistogram& part) {
  sum.counts.resize(std::max(sum.counts.size(), part.counts.size()));
  for (std::size_t plies = 0; plies < part.counts.size(); ++plies) {
    sum.counts[plies] += part.counts[plies];
  }
  if (part.longest && (!sum.longest || part.longest->plies > sum.longest->plies)) {
    sum.longest = part.longest;
  }
}

void add(std::optional<DistanceTally>& sum, const std::optional<DistanceTally>& part) {
  if (!part) return;
  if (!sum) sum.emplace();
  add(sum->wins, part->wins);
  add(sum->losses, part->losses);
}

void add(Tally& sum, const Tally& part) {
  sum.wins += part.wins;
  sum.draws += part.draws;
  sum.losses += part.losses;
  add(sum.dtc, part.dtc);
  add(sum.dtw, part.dtw);
}

// Reads the tables' summaries, as counts either of positions or of classes.
class SummaryReader {
 public:
  SummaryReader(const Store& store, const Rules& rules, bool by_classes, bool only_reachable)
      : store_(&store), rules_(rules), by_classes_(by_classes), only_reachable_(only_reachable) {}

  [[nodiscard]] bool has(const Subspace& subspace, Metric metric) const {
    return store_->has(counts_of({subspace, attacker, metric})) &&
           store_->has(counts_of({subspace, defender, metric}));
  }

  [[nodiscard]] Tally tally(const Subspace& subspace) const {
    const std::uint64_t all = pick(subspace_size(*store_, rules_, subspace, only_reachable_));
    const std::uint64_t wins = marked({subspace, attacker});
    const std::uint64_t losses = marked({subspace, defender});
    return {wins, all - wins - losses, losses, distances(subspace, Metric::dtc),
            distances(subspace, Metric::dtw)};
  }

 private:
  [[nodiscard]] TableId counts_of(const TableId& id) const {
    return only_reachable_ ? reachable_counts_of(id) : id;
  }

  [[nodiscard]] std::uint64_t pick(const Count& count) const {
    return by_classes_ ? count.classes : count.positions;
  }

  [[nodiscard]] std::uint64_t marked(const TableId& id) const {
    return pick(store_->summary(counts_of(id)).total());
  }

  [[nodiscard]] std::optional<DistanceTally> distances(const Subspace& subspace,
                                                       Metric metric) const {
    if (!has(subspace, metric)) return std::nullopt;
    return {{histogram({subspace, attacker, metric}), histogram({subspace, defender, metric})}};
  }

  [[nodiscard]] DistanceHistogram histogram(const TableId& id) const {
    const Summary summary = store_->summary(counts_of(id));
    DistanceHistogram histogram;
    for (const Count& count : summary.counts) histogram.counts.push_back(pick(count));
    while (!histogram.counts.empty() && histogram.counts.back() == 0) histogram.counts.pop_back();
    if (!histogram.counts.empty()) {
      histogram.longest = {static_cast<int>(histogram.counts.size()) - 1,
                           with_possible_colours(rules_, id.position(summary.example))};
    }
    return histogram;
  }

  const Store* store_;
  Rules rules_;
  bool by_classes_;
  bool only_reachable_;
};

DistanceCoverage coverage(const Statistics& statistics, const SummaryReader& reader,
                          Metric metric) {
  DistanceCoverage result;
  for (const SubspaceTally& solved : statistics.solved) {
    if (!has_tables(statistics.rules, solved.subspace, metric)) continue;
    ++(reader.has(solved.subspace, metric) ? result.present : result.missing);
  }
  return result;
}

}  // namespace

std::uint64_t DistanceTally::total_plies() const {
  std::uint64_t total = 0;
  for (std::size_t plies = 0; plies < size(); ++plies) {
    total += plies * (wins.at(plies) + losses.at(plies));
  }
  return total;
}

std::size_t DistanceTally::size() const {
  return std::max(wins.counts.size(), losses.counts.size());
}

Count subspace_size(const Store& store, const Rules& rules, const Subspace& subspace,
                    bool only_reachable) {
  if (only_reachable) return store.summary(reachable_table(subspace)).total();
  return {position_count(rules.board(), subspace), class_count(rules.board(), subspace)};
}

Statistics gather_statistics(const Store& store, const Rules& rules, bool by_classes,
                             bool only_reachable) {
  const SummaryReader reader(store, rules, by_classes, only_reachable);
  Statistics statistics = {rules, by_classes, only_reachable};
  for (const TableId& id : store.tables()) {
    if (only_reachable && id.metric == Metric::outcome && !store.has(reachable_counts_of(id))) {
      throw MissingTableError(missing_from(store, rules, reachable_counts_of(id)));
    }
  }
  for (const Subspace& subspace : subspaces(rules)) {
    if (reader.has(subspace, Metric::outcome)) {
      statistics.solved.push_back({subspace, reader.tally(subspace)});
      add(statistics.total, statistics.solved.back().tally);
    } else {
      ++statistics.unsolved;
    }
  }
  statistics.dtc = coverage(statistics, reader, Metric::dtc);
  statistics.dtw = coverage(statistics, reader, Metric::dtw);
  if (statistics.dtc.partial()) statistics.total.dtc.reset();
  if (statistics.dtw.partial()) statistics.total.dtw.reset();
  return statistics;
}

}  // namespace merels
