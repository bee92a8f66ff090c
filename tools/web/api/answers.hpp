// The answers under /api/ that the server and the WebAssembly module share. None uses a socket or
// starts a thread. docs/web-api.md describes them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "db/query/databases.hpp"
#include "tools/web/api/route.hpp"

namespace merels {

// The databases must outlive the routes.
Routes lookup_routes(const Databases& databases);

std::string answer_read(const Database& database, const NamedValues& parameters,
                        std::string_view body);

// This opens every table, and never changes, so its caller should keep it.
std::string overview_json(const Database& database);

std::string answer_why(const Databases& databases, const NamedValues& parameters);
std::string answer_openings(const Databases& databases, const NamedValues& parameters);

// These read the parameters that several routes share: `position` alone, the position after
// `moves`, the database for `limit`, and `seed`.
Position asked_start(const Rules& rules, const NamedValues& parameters);
Position asked_position(const Rules& rules, const NamedValues& parameters);
const Database& asked_database(const Databases& databases, const NamedValues& parameters,
                               const Position& position);
std::uint64_t asked_seed(const NamedValues& parameters);

}  // namespace merels
