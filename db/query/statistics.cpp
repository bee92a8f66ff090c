#include "db/query/statistics.hpp"

#include <algorithm>
#include <utility>

#include "db/index/symmetry.hpp"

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
  SummaryReader(const Store& store, const Rules& rules, bool by_classes)
      : store_(&store), rules_(rules), by_classes_(by_classes) {}

  [[nodiscard]] bool has(const Subspace& subspace, Metric metric) const {
    return store_->has({subspace, attacker, metric}) && store_->has({subspace, defender, metric});
  }

  [[nodiscard]] Tally tally(const Subspace& subspace) const {
    const std::uint64_t all = by_classes_ ? class_count(subspace) : position_count(subspace);
    const std::uint64_t wins = marked({subspace, attacker});
    const std::uint64_t losses = marked({subspace, defender});
    return {wins, all - wins - losses, losses, distances(subspace, Metric::dtc),
            distances(subspace, Metric::dtw)};
  }

 private:
  [[nodiscard]] std::uint64_t pick(const Count& count) const {
    return by_classes_ ? count.classes : count.positions;
  }

  [[nodiscard]] std::uint64_t marked(const TableId& id) const {
    return pick(store_->summary(id).total());
  }

  [[nodiscard]] std::optional<DistanceTally> distances(const Subspace& subspace,
                                                       Metric metric) const {
    if (!has(subspace, metric)) return std::nullopt;
    return {{histogram({subspace, attacker, metric}), histogram({subspace, defender, metric})}};
  }

  [[nodiscard]] DistanceHistogram histogram(const TableId& id) const {
    const Summary summary = store_->summary(id);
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

std::string partial_note(const std::string& distance, const DistanceCoverage& coverage) {
  return distance + " is stored for only " + std::to_string(coverage.present) + " of " +
         std::to_string(coverage.present + coverage.missing) +
         " subspaces, so no total is given for it.";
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

Statistics gather_statistics(const Store& store, const Rules& rules, bool by_classes) {
  const SummaryReader reader(store, rules, by_classes);
  Statistics statistics = {rules, by_classes};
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

std::vector<std::string> incompleteness_notes(const Statistics& statistics) {
  std::vector<std::string> notes;
  if (statistics.unsolved > 0) {
    notes.push_back(std::to_string(statistics.unsolved) + " of the game's " +
                    std::to_string(statistics.unsolved + statistics.solved.size()) +
                    " subspaces are not solved, and are left out of every total.");
  }
  if (statistics.dtc.partial()) notes.push_back(partial_note("dtc", statistics.dtc));
  if (statistics.dtw.partial()) notes.push_back(partial_note("dtw", statistics.dtw));
  return notes;
}

std::vector<std::string> counting_notes(const Statistics& statistics) {
  std::vector<std::string> notes = {
      statistics.by_classes ? "Positions that are equal under the 16 symmetries count once."
                            : "Every arrangement of the stones counts, symmetric ones too.",
      "Positions count whether or not play can reach them, and once for both colours.",
      "Values are for the side to move. A subspace is named by the stones of the mover and of the "
      "other side on the board, then by those in their hands."};
  if (statistics.dtc.present > 0 || statistics.dtw.present > 0) {
    notes.emplace_back(
        "Distances are in plies, the winner hurrying and the loser delaying. A move with its "
        "captures is one ply, and a side with no move has lost in 0.");
  }
  if (statistics.dtc.present > 0) {
    notes.emplace_back(
        "dtc runs up to and including the next capture or placement, or to the end if that comes "
        "first. It is counted only where the mover may slide.");
  }
  if (statistics.dtw.present > 0) notes.emplace_back("dtw runs to the end of the game.");
  for (std::string& note : incompleteness_notes(statistics)) notes.push_back(std::move(note));
  return notes;
}

}  // namespace merels
