// Converts between the structs of merels.h and the types of game/ and db/.
#pragma once

#include <merels.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "db/query/database.hpp"
#include "system/loop.hpp"
#include "tools/api/boundary.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's
struct merels_database {
  merels::Database database;
  merels_rules rules;
  merels::Loop loop = merels::on_this_thread;
};

namespace merels {

std::uint8_t byte(auto number) { return static_cast<std::uint8_t>(number); }

merels_rules to_c(const Rules& rules);
merels_board to_c(const Board& board);
merels_position to_c(const Position& position);
merels_move to_c(const Move& move);
merels_value to_c(const Value& value);
merels_ranked_move to_c(const RankedMove& ranked);
merels_pressure to_c(const Pressure& pressure);
merels_detail to_c(Metric metric);
std::int32_t to_c(Outcome outcome);

// These convert a caller's arguments, and throw a bad-input Error for any that makes no sense.
const Database& database_of(const merels_database* handle);
Rules checked(const merels_rules* rules);
std::optional<Rules> optional_rules(const merels_rules* rules);
Points checked_points(const Rules& rules, std::uint32_t points, const char* name);
Position checked(const Rules& rules, const merels_position* position);
Move checked(const Rules& rules, const Position& position, const merels_move* move);
Move checked(const Rules& rules, const Position& position, const merels_move& move,
             const std::vector<Move>& legal);
Metric checked_detail(merels_detail detail);
Order checked_order(merels_order order);

// Converts a position that has been checked.
inline Position from_c(const merels_position& position) {
  return {.stones = {position.stones[white], position.stones[black]},
          .hands = {position.hands[white], position.hands[black]},
          .turn = Colour{position.turn},
          .pending_captures = position.pending_captures,
          .quiet_plies = static_cast<int>(position.quiet_plies)};
}

[[noreturn, gnu::cold]] inline void refuse_number(int most, std::int64_t number,
                                                  const char* field) {
  refuse(std::string(field) + " must be 0 to " + std::to_string(most) + ", not " +
         std::to_string(number));
}

// Returns a number from 0 to `most` as a Result.
template <class Result = int>
Result at_most(int most, std::int64_t number, const char* field) {
  if (number < 0 || number > most) refuse_number(most, number, field);
  return static_cast<Result>(number);
}

// A program that sets a reserved field expects a feature that this version lacks.
void check_reserved(const auto& reserved, const char* name) {
  if (std::ranges::all_of(reserved, [](auto word) { return word == 0; })) return;
  refuse(std::string("the reserved fields of ") + name + " must be zero in libmerels " +
         merels_version());
}

// Writes the length of a list, and as many of its items as the caller's array has room for.
template <class Item, class Written>
void write_list(const std::vector<Item>& list, Written* items, std::size_t room,
                std::size_t* length) {
  if (room > 0) required(items, "the array");
  required(length, "the count") = list.size();
  for (std::size_t i = 0; i < std::min(room, list.size()); ++i) items[i] = to_c(list[i]);
}

}  // namespace merels
