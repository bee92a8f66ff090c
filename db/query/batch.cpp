#include "db/query/batch.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

namespace merels {
namespace {

// The indices of the positions, sorted by their stage and then by their reading order.
std::vector<std::size_t> sorted_for_reading(std::span<const Position> positions) {
  std::vector<std::pair<std::uint64_t, std::size_t>> keys(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    // One number sorts faster than a tuple. Each part of a stage is from -24 to 0, and a reading
    // order has fewer than 32 bits.
    std::uint64_t stage = 0;
    for (const int part : stage_of(subspace_of(positions[i]))) stage = stage << 8 | (255 + part);
    keys[i] = {stage << 32 | reading_order(positions[i]), i};
  }
  std::sort(keys.begin(), keys.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<std::size_t> indices(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) indices[i] = keys[i].second;
  return indices;
}

void run_in_chunks(std::span<const std::size_t> indices,
                   const std::function<void(std::span<const std::size_t> indices)>& work,
                   Loop loop) {
  // Long chunks reuse more decoded blocks, and short ones balance the threads better. About 64
  // chunks, of 16 to 4096 positions each, is an estimate.
  const std::size_t length = std::min<std::size_t>(indices.size() / 64 + 16, 4096);
  const std::size_t chunks = (indices.size() + length - 1) / length;
  loop(chunks, [&](std::size_t chunk) {
    const std::span<const std::size_t> rest = indices.subspan(chunk * length);
    work(rest.first(std::min(length, rest.size())));
  });
}

// The distances of many wins in one metric. Each takes one ply of search, and the moves of one
// position lead to blocks all over a table. So the positions after the moves of all the wins are
// collected, and looked up in their own reading order.
class WinDistances {
 public:
  WinDistances(const Database& database, std::span<const Position> wins, Metric metric, Loop loop)
      : database_(&database), metric_(metric), loop_(loop), plies_(wins.size()) {
    for (std::atomic<int>& plies : plies_) plies.store(no_win, std::memory_order_relaxed);
    // A capture or placement that wins has a dtc of 1, and then the quiet moves need no lookup.
    try_moves(wins, true);
    try_moves(wins, false);
  }

  // Returns nothing if a table is missing, or if no move wins because one is damaged.
  [[nodiscard]] std::optional<int> of(std::size_t win) const {
    const int plies = plies_[win];
    return plies == uncertain || plies == no_win ? std::nullopt : std::optional(plies);
  }

 private:
  // These stand for distances, such that the least over a position's moves is its result.
  static constexpr int uncertain = 0;
  static constexpr int no_win = std::numeric_limits<int>::max();

  [[nodiscard]] bool is_settled(std::size_t win) const { return plies_[win] <= 1; }

  // Tries either the moves that make progress or the quiet ones.
  void try_moves(std::span<const Position> wins, bool progress) {
    std::vector<Position> successors;
    std::vector<std::size_t> parents;  // for each successor, its index in `wins`
    std::vector<Move> moves;
    for (std::size_t win = 0; win < wins.size(); ++win) {
      if (is_settled(win)) continue;
      legal_moves(database_->rules(), wins[win], moves);
      for (const Move& move : moves) {
        if (move.makes_progress() != progress) continue;
        successors.push_back(play(wins[win], move));
        parents.push_back(win);
      }
    }
    for_each_chunk(
        successors,
        [&](std::span<const std::size_t> indices) {
          for (const std::size_t i : indices) {
            if (!is_settled(parents[i])) lower(parents[i], plies_through(successors[i], progress));
          }
        },
        loop_);
  }

  [[nodiscard]] int plies_through(const Position& successor, bool progress) const {
    const std::optional<bool> lost = database_->is_lost(successor);
    if (lost != true) return lost ? no_win : uncertain;
    if (progress && metric_ == Metric::dtc) return 1;
    const std::optional<int> rest = database_->loss_distance(successor, metric_);
    return rest ? *rest + 1 : uncertain;
  }

  void lower(std::size_t win, int plies) {
    int least = plies_[win];
    while (plies < least && !plies_[win].compare_exchange_weak(least, plies)) {
    }
  }

  const Database* database_;
  Metric metric_;
  Loop loop_;
  std::vector<std::atomic<int>> plies_;  // the least so far, for each win
};

// Whether a win here would have its distances from WinDistances. Pending captures and no-progress
// limits are rare, and are left to Database::try_value().
bool searches_wins(const Database& database, const Position& position, Metric metric) {
  return metric != Metric::outcome && position.pending_captures == 0 &&
         database.rules().draw_after == 0 &&
         has_tables(database.rules(), subspace_of(position), metric);
}

// Adds the distances up to `detail` to the values of the wins that `indices` selects.
void add_win_distances(const Database& database, std::span<const Position> positions,
                       std::span<const std::size_t> indices, Metric detail, std::span<Value> values,
                       Loop loop) {
  std::vector<Position> wins;
  wins.reserve(indices.size());
  for (const std::size_t i : indices) wins.push_back(positions[i]);

  const WinDistances dtc(database, wins, Metric::dtc, loop);
  std::optional<WinDistances> dtw;
  if (detail == Metric::dtw) dtw.emplace(database, wins, Metric::dtw, loop);

  std::vector<std::size_t> unanswered;
  for (std::size_t win = 0; win < wins.size(); ++win) {
    Value& value = values[indices[win]];
    value.dtc = dtc.of(win);
    if (dtw) value.dtw = dtw->of(win);
    if (!value.dtc || (dtw && !value.dtw)) unanswered.push_back(indices[win]);
  }
  // The database knows what can still be said without a table, and how to report damage.
  run_in_chunks(
      unanswered,
      [&](std::span<const std::size_t> chunk) {
        for (const std::size_t i : chunk) values[i] = database.try_value(positions[i], detail);
      },
      loop);
}

// How many of the leading positions have about `most_moves` moves together. At least one.
std::size_t count_with_moves(const Rules& rules, std::span<const Position> positions,
                             std::span<const std::size_t> indices, std::size_t most_moves) {
  std::vector<Move> moves;
  std::size_t taken = 0;
  for (std::size_t total = 0; taken < indices.size() && total < most_moves; ++taken) {
    legal_moves(rules, positions[indices[taken]], moves);
    total += moves.size();
  }
  return taken;
}

}  // namespace

std::vector<Value> try_values(const Database& database, std::span<const Position> positions,
                              Metric wanted, const ReportShare& report, Loop loop) {
  const Metric detail = std::min(wanted, database.detail());
  std::vector<std::size_t> order = sorted_for_reading(positions);
  std::vector<Value> values(positions.size());
  const auto report_share = [&](double before, double share, std::size_t done, std::size_t all) {
    if (report) report(before + share * static_cast<double>(done) / static_cast<double>(all));
  };
  // The part of the time that passes before the wins are searched, which is an estimate.
  const double first_share = detail == Metric::outcome ? 1 : 0.7;

  std::vector<std::uint8_t> needs_search(positions.size());
  std::atomic<std::size_t> done = 0;
  run_in_chunks(
      order,
      [&](std::span<const std::size_t> indices) {
        for (const std::size_t i : indices) {
          const Position& position = positions[i];
          if (searches_wins(database, position, detail)) {
            values[i] = database.try_value(position, Metric::outcome);
            needs_search[i] = values[i].outcome == Outcome::win ? 1 : 0;
            if (values[i].outcome != Outcome::loss) continue;
          }
          values[i] = database.try_value(position, wanted);
        }
        report_share(0, first_share, done += indices.size(), order.size());
      },
      loop);

  // The wins are searched a part at a time, so that their successors take less memory than the
  // positions do. They are still sorted, so different parts mostly need different tables.
  std::erase_if(order, [&](std::size_t i) { return needs_search[i] == 0; });
  const std::size_t most_moves = positions.size() / 4 + 4096;
  for (std::span<const std::size_t> rest = order; !rest.empty();) {
    const std::size_t part = count_with_moves(database.rules(), positions, rest, most_moves);
    add_win_distances(database, positions, rest.first(part), detail, values, loop);
    rest = rest.subspan(part);
    report_share(first_share, 1 - first_share, order.size() - rest.size(), order.size());
  }
  return values;
}

void for_each_chunk(std::span<const Position> positions,
                    const std::function<void(std::span<const std::size_t> indices)>& work,
                    Loop loop) {
  run_in_chunks(sorted_for_reading(positions), work, loop);
}

}  // namespace merels
