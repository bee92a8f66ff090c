#include "db/query/sample/labels.hpp"

#include "db/query/batch.hpp"
#include "game/error.hpp"

namespace merels {

std::vector<Labelled> label(const Database& database, std::span<const Position> positions) {
  std::vector<Labelled> rows(positions.size());
  for_each_chunk(positions, [&](std::span<const std::size_t> indices) {
    for (const std::size_t i : indices) {
      const Position& position = positions[i];
      try {
        rows[i] = {position, database.value(position), database.keeping_moves(position)};
      } catch (const Error& error) {
        if (error.fault() != Fault::missing_table) throw;
        rows[i] = {position};
      }
    }
  });
  return rows;
}

}  // namespace merels
