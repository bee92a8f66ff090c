// Converts between the structs of merels.h and the types of game/ and db/.
#pragma once

#include <merels.h>

#include <algorithm>
#include <span>

#include "db/api/boundary.hpp"
#include "db/query/database.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's
struct merels_database {
  explicit merels_database(merels::Database opened);

  merels::Database database;
  merels_rules rules;
};

namespace merels {

merels_rules to_c(const Rules& rules);
merels_position to_c(const Position& position);
merels_move to_c(const Move& move);
merels_value to_c(const Value& value);
merels_ranked_move to_c(const RankedMove& ranked);
merels_detail to_c(Metric metric);

// These convert a caller's arguments, and throw a bad-input Error for any that makes no sense.
Rules checked(const merels_rules* rules);
Position checked(const Rules& rules, const merels_position* position);
Move checked(const Rules& rules, const Position& position, const merels_move* move);
Metric checked_detail(merels_detail detail);
std::size_t checked_cache_bytes(const merels_options* options);

// Writes the length of a list, and as many of its items as the caller's array has room for.
template <class Item, class Written>
void write_list(const std::vector<Item>& list, Written* items, std::size_t room,
                std::size_t* length) {
  if (room > 0) required(items, "the array");
  required(length, "the count") = list.size();
  for (std::size_t i = 0; i < std::min(room, list.size()); ++i) items[i] = to_c(list[i]);
}

}  // namespace merels
