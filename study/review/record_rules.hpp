// Works out which rules a record was played under, and chooses the database for them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/query/databases.hpp"
#include "game/records/record.hpp"

namespace merels {

struct Choice {
  const Database* database = nullptr;  // null if the record is refused
  std::vector<std::string> warnings = {};
  RecordError refusal = {};
  std::optional<Rules> wanted_rules = {};  // whose database would end the refusal or first warning
  std::optional<int> draw_after = {};      // the record's --draw-after, which stated_draws() takes
  std::optional<int> ending_draw_after = {};  // and its --ending-draw-after
};

// Chooses by the rules that the record names, or refuses it if no database has them.
Choice choose_database(const Databases& databases, const Record& record);

}  // namespace merels
