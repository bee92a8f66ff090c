// The routes of `merels serve` under /api/. docs/web-api.md describes them.
#pragma once

#include "study/review/record_rules.hpp"
#include "tools/web/api/route.hpp"

namespace merels {

// The databases must outlive the routes.
Routes api_routes(const Databases& databases);

}  // namespace merels
