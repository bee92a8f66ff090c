#include "db/query/batch.hpp"

#include <algorithm>
#include <tuple>

#include "db/system/parallel.hpp"

namespace merels {

std::vector<Value> try_values(const Database& database, std::span<const Position> positions,
                              Metric wanted) {
  std::vector<Value> values(positions.size());
  for_each_chunk(positions, [&](std::span<const std::size_t> indices) {
    for (const std::size_t i : indices) values[i] = database.try_value(positions[i], wanted);
  });
  return values;
}

void for_each_chunk(std::span<const Position> positions,
                    const std::function<void(std::span<const std::size_t> indices)>& work) {
  std::vector<std::tuple<GameStage, std::uint64_t, std::size_t>> order(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    order[i] = {stage_of(subspace_of(positions[i])), reading_order(positions[i]), i};
  }
  std::sort(order.begin(), order.end());
  std::vector<std::size_t> indices(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) indices[i] = std::get<2>(order[i]);

  // Long chunks reuse more decoded blocks, and short ones balance the threads better. About 64
  // chunks, of 16 to 1024 positions each, is an estimate.
  const std::size_t length = std::min<std::size_t>(indices.size() / 64 + 16, 1024);
  const std::size_t chunks = (indices.size() + length - 1) / length;
  parallel_for(chunks, chunks < 2 ? 1 : 0, [&](std::size_t chunk, int /*thread*/) {
    const std::span<const std::size_t> rest = std::span(indices).subspan(chunk * length);
    work(rest.first(std::min(length, rest.size())));
  });
}

}  // namespace merels
