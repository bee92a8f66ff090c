#include "study/search/labels.hpp"

#include "db/query/batch.hpp"

namespace merels {

std::vector<Labelled> label(const Database& database, std::span<const Position> positions,
                            Labels labels, Loop loop, const ReportShare& report) {
  std::vector<Labelled> rows;
  rows.reserve(positions.size());
  for (const Position& position : positions) rows.push_back({position});
  if (!labels.value) return rows;

  // The values are taken for half of the work.
  const double share = labels.keeping_moves ? 0.5 : 1;
  const Batch batch(positions.size(), [&](std::size_t row) { return positions[row]; });
  const auto take_value = [&](std::size_t row, const Value& value) { rows[row].value = value; };
  for_each_value(database, batch, *labels.value, take_value, loop, part_of(report, 0, share));
  if (!labels.keeping_moves) return rows;

  const auto outcome_at = [&](std::size_t row) { return rows[row].value.outcome; };
  const auto take_moves = [&](std::size_t row, std::span<const Move> moves, bool certain) {
    if (drawn_by_limit(database.rules(), positions[row])) return;
    if (certain) rows[row].keeping_moves.assign(moves.begin(), moves.end());
    if (!certain) rows[row].value = {};
  };
  for_each_keeping_moves(database, batch, outcome_at, take_moves, loop, part_of(report, share, 1));
  return rows;
}

std::vector<Labelled> label_all(const Database& database, std::span<const Position> positions,
                                Labels labels, Loop loop, const ReportShare& report) {
  std::vector<Labelled> rows = label(database, positions, labels, loop, report);
  for (const Labelled& row : rows) {
    if (!labels.value || row.value.outcome != Outcome::unknown) continue;
    throw MissingTableError(database.missing_table(row.position));
  }
  return rows;
}

}  // namespace merels
