#include "study/search/labels.hpp"

#include <atomic>

#include "db/query/batch.hpp"
#include "system/error.hpp"

namespace merels {

std::vector<Labelled> label(const Database& database, std::span<const Position> positions,
                            const std::function<void(double share_done)>& report, Loop loop) {
  std::vector<Labelled> rows(positions.size());
  std::atomic<std::size_t> done = 0;
  for_each_chunk(
      positions,
      [&](std::span<const std::size_t> indices) {
        for (const std::size_t i : indices) {
          const Position& position = positions[i];
          try {
            rows[i] = {position, database.value(position), database.keeping_moves(position)};
          } catch (const Error& error) {
            if (error.fault() != Fault::missing_table) throw;
            rows[i] = {position};
          }
        }
        const auto done_now = static_cast<double>(done += indices.size());
        if (report) report(done_now / static_cast<double>(positions.size()));
      },
      loop);
  return rows;
}

void require_labelled(const Database& database, std::span<const Labelled> rows) {
  for (const Labelled& row : rows) {
    if (row.value.outcome != Outcome::unknown) continue;
    throw MissingTableError(database.missing_table(row.position));
  }
}

}  // namespace merels
