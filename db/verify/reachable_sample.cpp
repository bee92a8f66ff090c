#include "db/verify/reachable_sample.hpp"

#include <algorithm>
#include <set>

#include "db/verify/move_check.hpp"

namespace merels::verification {
namespace {

// What the moves into a position show. A table holds no counts of plies, so after a quiet move it
// is open whether a no-progress limit has been reached.
enum class Arrival : std::uint8_t { none, perhaps_at_limit, in_time };

// Raises each position's arrival to `arrival` if a legal move leads to it from a position of `from`
// at which play goes on.
void add_arrivals(const TableCatalog& catalog, const Subspace& from, Arrival arrival,
                  const std::vector<Position>& positions, std::vector<Arrival>& arrivals) {
  struct Unmove {
    std::size_t after;
    Position before;
    Move move;
  };
  const Rules& rules = catalog.rules();
  const TableId source = table_to_go_on_from(rules, from);
  std::vector<Unmove> unmoves;
  std::vector<Stones> batch;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (arrivals[i] >= arrival) continue;
    for_each_unmove(rules, positions[i], kind_of_moves(from, subspace_of(positions[i])),
                    [&](const Position& before, Move move) {
                      unmoves.push_back({i, before, move});
                      batch.push_back(stones_by_role(before, source.mover));
                    });
  }
  if (batch.empty()) return;
  const std::vector<Verdict> marked = stored_verdicts(catalog, source, batch);
  for (std::size_t i = 0; i < unmoves.size(); ++i) {
    const Unmove& unmove = unmoves[i];
    if (marked[i] && arrivals[unmove.after] < arrival &&
        std::ranges::count(legal_moves(rules, unmove.before), unmove.move) > 0) {
      arrivals[unmove.after] = arrival;
    }
  }
}

std::vector<Arrival> arrivals_at(const TableCatalog& catalog, const Subspace& subspace,
                                 const std::vector<Position>& positions) {
  const bool is_start = subspace == subspace_of(start_position(catalog.rules()));
  const bool limited = catalog.rules().limit_for(subspace.weaker_side()) > 0;
  std::vector<Arrival> arrivals(positions.size(), is_start ? Arrival::in_time : Arrival::none);
  for (const Subspace& from : catalog.predecessors(subspace)) {
    const bool counted = limited && from == subspace.before(0, 0);
    add_arrivals(catalog, from, counted ? Arrival::perhaps_at_limit : Arrival::in_time, positions,
                 arrivals);
  }
  return arrivals;
}

void compare(const TableCatalog& catalog, const TableId& id, std::span<const Slot> slots,
             const std::vector<Position>& positions, const std::vector<Arrival>& arrivals,
             std::vector<Mismatch>& mismatches) {
  const std::vector<Verdict> stored = verdicts_in_slots(catalog, id, slots);
  std::size_t found = 0;
  for (std::size_t i = 0; i < slots.size() && found < most_mismatches_per_table; ++i) {
    if (id.kind == TableKind::reachable_in_time && arrivals[i] == Arrival::perhaps_at_limit)
      continue;
    const Verdict implied = arrivals[i] == Arrival::none ? std::nullopt : Verdict(0);
    if (stored[i] == implied) continue;
    mismatches.push_back(
        mismatch(catalog.rules(), id, stones_by_role(positions[i], id.mover), stored[i], implied));
    ++found;
  }
}

}  // namespace

std::vector<Mismatch> check_reachable_sample(const TableCatalog& catalog, const Subspace& subspace,
                                             std::uint64_t size, std::uint64_t seed) {
  const TableId reachable = reachable_table(subspace);
  const std::set<TableId> tables = {reachable, table_to_go_on_from(catalog.rules(), subspace)};
  const Index index = index_of(catalog.rules().board(), reachable);
  const std::vector<Slot> slots = draw_slots(subspace, index.size(), size, seed);
  std::vector<Mismatch> mismatches;
  for (std::size_t first = 0; first < size && mismatches.empty(); first += largest_batch) {
    const auto batch =
        std::span(slots).subspan(first, std::min(largest_batch, slots.size() - first));
    std::vector<Position> positions;
    for (const Slot slot : batch) positions.push_back(reachable.position(index.stones(slot)));
    const std::vector<Arrival> arrivals = arrivals_at(catalog, subspace, positions);
    for (const TableId& id : tables) compare(catalog, id, batch, positions, arrivals, mismatches);
  }
  return mismatches;
}

}  // namespace merels::verification
