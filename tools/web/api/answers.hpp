// The answers of the routes under /api/, which docs/web-api.md describes.
//
// Each is a plain function from a request to JSON, and throws an Error where it has no answer. None
// uses a socket or starts a thread, so they also serve where there is no server.
#pragma once

#include <string>

#include "db/query/databases.hpp"
#include "tools/web/api/route.hpp"

namespace merels {

// These need only the rules, so they work without any table.
std::string answer_game(const Databases& databases, const Request& request);
std::string answer_moves(const Databases& databases, const Request& request);
std::string answer_read(const Databases& databases, const Request& request);

std::string answer_probe(const Databases& databases, const Request& request);
std::string answer_outcomes(const Databases& databases, const Request& request);
std::string answer_line(const Databases& databases, const Request& request);
std::string answer_opponent(const Databases& databases, const Request& request);
std::string answer_puzzle(const Databases& databases, const Request& request);

// This opens every table, and never changes, so its caller should keep it.
std::string overview_json(const Database& database);

}  // namespace merels
