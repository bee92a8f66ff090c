// Works out which rules a record was played under, and chooses the database for them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "db/query/database.hpp"
#include "game/records/record.hpp"

namespace merels {

// The databases that a review may use.
struct Databases {
  Database main;
  bool chosen = false;        // the user has named it, so a Variant tag does not lead elsewhere
  bool rules_stated = false;  // the user has named its rules, so they hold where a record is vague
  bool overrule = false;      // those rules hold even against a record that names others

  // The database for other rules, or null if there is none. It must outlive this struct.
  std::function<const Database*(const Rules&)> other = {};
};

struct Choice {
  const Database* database = nullptr;  // null if the record is refused
  std::vector<std::string> warnings = {};
  RecordError refusal = {};
  std::optional<Rules> wanted_rules = {};  // whose database would end the refusal or first warning
  std::optional<int> draw_after = {};      // the record's --draw-after, which plays no part here
};

// Chooses by the rules that the record names, or refuses it if no database has them.
Choice choose_database(const Databases& databases, const Record& record);

}  // namespace merels
