// The work of the `find` command: reads its conditions, and prints the matches or their number.
#pragma once

#include <optional>

#include "db/query/database.hpp"
#include "system/named_values.hpp"

namespace merels {

// `other` is the database that --differs names.
void find_positions(const Database& database, const std::optional<Database>& other,
                    const Arguments& arguments);

}  // namespace merels
