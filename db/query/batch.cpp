#include "db/query/batch.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "db/api/convert.hpp"
#include "db/system/parallel.hpp"

namespace merels {

Prober::Prober(Database database)
    : handle_(std::make_shared<const merels_database>(std::move(database))) {}

const Database& Prober::database() const { return handle_->database; }

Value Prober::value(const Position& position, Metric wanted) const {
  const merels_position asked = to_c(position);
  merels_value value = {};
  throw_if_failed(merels_probe(handle_.get(), &asked, to_c(wanted), &value));
  return from_c(value);
}

std::vector<Value> Prober::try_values(std::span<const Position> positions, Metric wanted) const {
  std::vector<Value> values(positions.size());
  for_each_stretch(positions, [&](std::span<const std::size_t> places) {
    std::vector<merels_position> asked(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) asked[i] = to_c(positions[places[i]]);
    std::vector<merels_value> answers(places.size());
    const merels_status status =
        merels_probe_batch(handle_.get(), asked.data(), asked.size(), to_c(wanted), answers.data());
    if (status != MERELS_MISSING_TABLE) throw_if_failed(status);
    for (std::size_t i = 0; i < places.size(); ++i) values[places[i]] = from_c(answers[i]);
  });
  return values;
}

std::string Prober::why_unknown(const Position& position) const {
  return missing_message(store(), rules(), database().missing_table(position));
}

std::vector<RankedMove> Prober::moves(const Position& position, Order order, Metric wanted) const {
  const merels_position asked = to_c(position);
  std::vector<merels_ranked_move> moves(legal_moves(rules(), position).size());
  std::size_t count = 0;
  throw_if_failed(merels_rank_moves(handle_.get(), &asked, to_c(wanted),
                                    order == Order::pressure ? MERELS_PRESSURE : MERELS_PLAIN,
                                    moves.data(), moves.size(), &count));
  std::vector<RankedMove> ranked(count);
  for (std::size_t i = 0; i < count; ++i) ranked[i] = from_c(moves[i]);
  return ranked;
}

std::vector<Move> Prober::keeping_moves(const Position& position) const {
  const merels_position asked = to_c(position);
  std::vector<merels_move> moves(legal_moves(rules(), position).size());
  std::size_t count = 0;
  throw_if_failed(merels_keeping_moves(handle_.get(), &asked, moves.data(), moves.size(), &count));
  std::vector<Move> keeping(count);
  for (std::size_t i = 0; i < count; ++i) keeping[i] = from_c(moves[i]);
  return keeping;
}

void for_each_stretch(std::span<const Position> positions,
                      const std::function<void(std::span<const std::size_t> places)>& work) {
  std::vector<std::tuple<GameStage, std::uint64_t, std::size_t>> order(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    order[i] = {stage_of(subspace_of(positions[i])), reading_order(positions[i]), i};
  }
  std::sort(order.begin(), order.end());
  std::vector<std::size_t> places(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) places[i] = std::get<2>(order[i]);

  const std::size_t length = std::min<std::size_t>(places.size() / 64 + 16, 1024);
  const std::size_t stretches = (places.size() + length - 1) / length;
  parallel_for(stretches, stretches < 2 ? 1 : 0, [&](std::size_t stretch, int /*thread*/) {
    const std::span<const std::size_t> rest = std::span(places).subspan(stretch * length);
    work(rest.first(std::min(length, rest.size())));
  });
}

}  // namespace merels
