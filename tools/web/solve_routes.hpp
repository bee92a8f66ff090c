// The routes by which the page offers to solve the game, and shows how far that has come.
#pragma once

#include "tools/web/live_routes.hpp"

namespace merels {

// `live` must outlive the routes. A solve that is still running stops when they go.
Routes solve_routes(LiveRoutes& live);

}  // namespace merels
