#include "tools/web/solve_routes.hpp"

#include "solver/background_solve.hpp"
#include "system/io/json_values.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/solve_advice.hpp"

namespace merels {
namespace {

class PageSolver {
 public:
  explicit PageSolver(LiveRoutes& live) : live_(live) {}

  Reply state(const Request& request) {
    const std::lock_guard lock(mutex_);
    note_end();
    Json state = {{"solved", false}, {"running", solve_.has_value()}};
    state["share"] = solve_ ? Json(solve_->share_done()) : Json();
    state["error"] = text_or_null(error_);
    state["offered"] = false;
    state["cost"] = state["command"] = nullptr;
    if (solve_) return {json_text(state)};
    const std::optional<MissingTable> table = missing_start();
    state["solved"] = !table;
    if (const std::optional<SolveOptions> options = table ? solve_for(*table) : std::nullopt) {
      state["offered"] = request.on_loopback;
      state["cost"] = cost_text(*options);
      state["command"] = command_for(*table);
    }
    return {json_text(state)};
  }

  Reply begin(const Request& request) {
    if (!request.on_loopback || !request.from_own_page) {
      return error_reply(403, "only the page of a server on loopback can start a solve");
    }
    {
      const std::lock_guard lock(mutex_);
      note_end();
      const std::optional<MissingTable> table = missing_start();
      if (table && !solve_) {
        const std::optional<SolveOptions> options = solve_for(*table);
        if (!options) refuse(with_advice(*table));
        error_.clear();
        solve_.emplace(*options);
      }
    }
    return state(request);
  }

 private:
  // The solver writes the start's tables last.
  std::optional<MissingTable> missing_start() {
    const std::shared_ptr<const LiveRoutes::Opened> opened = live_.current();
    const Database& database = opened->databases.main;
    const Position start = start_position(database.rules());
    if (database.try_value(start, Metric::outcome).outcome != Outcome::unknown) return std::nullopt;
    return database.missing_table(start);
  }

  void note_end() {
    try {
      if (solve_ && !solve_->is_done_within({})) return;
    } catch (const std::bad_alloc&) {
      error_ = "out of memory";
    } catch (const std::exception& error) {
      error_ = error.what();
    }
    solve_.reset();
  }

  LiveRoutes& live_;
  std::mutex mutex_;
  std::optional<BackgroundSolve> solve_;
  std::string error_;  // of the last solve
};

}  // namespace

Routes solve_routes(LiveRoutes& live) {
  const auto solver = std::make_shared<PageSolver>(live);
  return {{"/api/solving", {"GET", std::bind_front(&PageSolver::state, solver)}},
          {"/api/solve", {"POST", std::bind_front(&PageSolver::begin, solver)}}};
}

}  // namespace merels
