// Many positions at once for C++17 and later, on top of merels_arrays.h, whose comments say what
// each call does. Every failure throws merels::Error.
#pragma once

#include <cstdint>
#include <vector>

#include "merels.hpp"
#include "merels_arrays.h"

namespace merels {
inline namespace v1 {

using MoveValue = merels_move_value;

namespace internal {

// Calls a function whose last argument is an array of `size` results.
template <class Item, class Function, class... Arguments>
std::vector<Item> array_from(Function function, const Database& database,
                             const std::vector<Position>& positions, std::size_t size,
                             Arguments... arguments) {
  std::vector<Item> items(size);
  check(
      function(database.handle(), positions.data(), positions.size(), arguments..., items.data()));
  return items;
}

}  // namespace internal

inline Database with_threads(const Database& database, std::uint32_t threads) {
  return Database(
      internal::result_of<merels_database*>(merels_with_threads, database.handle(), threads));
}

inline std::vector<MoveValue> move_values(const Database& database,
                                          const std::vector<Position>& positions,
                                          Detail wanted = Detail::dtw) {
  const auto write = [&](MoveValue* moves, std::size_t room) {
    return internal::result_of<std::size_t>(merels_move_values, database.handle(), positions.data(),
                                            positions.size(), static_cast<merels_detail>(wanted),
                                            moves, room);
  };
  std::vector<MoveValue> moves(write(nullptr, 0));
  write(moves.data(), moves.size());
  return moves;
}

inline std::vector<Position> play(const Database& database, const std::vector<Position>& positions,
                                  const std::vector<MoveValue>& moves) {
  return internal::array_from<Position>(merels_play_batch, database, positions, moves.size(),
                                        moves.data(), moves.size());
}

inline std::vector<std::int8_t> action_values(const Database& database,
                                              const std::vector<Position>& positions) {
  return internal::array_from<std::int8_t>(merels_action_values, database, positions,
                                           MERELS_ACTIONS * positions.size());
}

inline std::vector<Position> play_actions(const Database& database,
                                          const std::vector<Position>& positions,
                                          const std::vector<std::int32_t>& actions) {
  if (actions.size() != positions.size()) {
    throw Error(Fault::bad_input, "there must be one action for each position");
  }
  return internal::array_from<Position>(merels_play_actions, database, positions, positions.size(),
                                        actions.data());
}

inline std::vector<std::uint64_t> keys(const Database& database,
                                       const std::vector<Position>& positions) {
  return internal::array_from<std::uint64_t>(merels_position_keys, database, positions,
                                             positions.size());
}

inline std::vector<Position> images(const Database& database,
                                    const std::vector<Position>& positions) {
  return internal::array_from<Position>(merels_position_images, database, positions,
                                        MERELS_SYMMETRIES * positions.size());
}

}  // namespace v1
}  // namespace merels
