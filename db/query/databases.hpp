// The database that a user has opened, and those for other rules that may be used in its place.
#pragma once

#include <functional>

#include "db/query/database.hpp"

namespace merels {

struct Databases {
  Database main;
  bool path_named = false;   // The user has named it, so no other is used in its place.
  bool rules_named = false;  // The user has named its rules, so they hold where a record is vague.
  bool overrules_records = false;  // Those rules hold even against a record that names others.

  // The database for other rules, or null if there is none. It may be unfinished, and must outlive
  // this struct.
  std::function<const Database*(const Rules&)> other = {};

  // The other database for these rules, or null unless it has the tables for play from `position`.
  [[nodiscard]] const Database* other_for(const Rules& rules, const Position& position) const;

  // The database for the rules of `base` with the no-progress limits of `draws`, or else with one
  // of the two, if there is one for play from `position`. Otherwise it is `base` itself. A database
  // or a limit that the user has named is never replaced.
  [[nodiscard]] const Database& under_limits(const Database& base, const DrawRules& draws,
                                             const Position& position) const;
  [[nodiscard]] const Database& under_limit(const Database& base, int limit,
                                            const Position& position) const {
    return under_limits(base, {.limit = limit}, position);
  }
};

}  // namespace merels
