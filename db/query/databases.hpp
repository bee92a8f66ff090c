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

  // The database for the rules of `base` with this no-progress limit, if there is one for play from
  // `position` and the user has named no database and no limit. Otherwise it is `base` itself.
  [[nodiscard]] const Database& under_limit(const Database& base, int limit,
                                            const Position& position) const;
};

}  // namespace merels
