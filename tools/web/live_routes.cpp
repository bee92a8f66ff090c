#include "tools/web/live_routes.hpp"

#include <algorithm>
#include <utility>

#include "system/directory.hpp"
#include "tools/web/server_routes.hpp"

namespace merels {
namespace {

// Some file systems round their times to this, so a later change can get the same time.
constexpr std::chrono::seconds coarsest_tick(2);

// A folder's time changes with each table that is added. Unless the user has named the path, the
// databases for other rules are beside it.
auto times_of(const Databases& databases) {
  std::vector<std::filesystem::path> paths = {databases.main.store().path()};
  std::error_code absent;
  if (!databases.path_named) {
    const std::filesystem::path parent = paths.front().parent_path();
    for (const std::string& name : list_folder(parent, absent)) paths.push_back(parent / name);
  }
  std::map<std::filesystem::path, std::filesystem::file_time_type> times;
  for (const auto& path : paths) times[path] = std::filesystem::last_write_time(path, absent);
  return times;
}

}  // namespace

LiveRoutes::LiveRoutes(std::function<Databases()> open) : open_(std::move(open)) { current(); }

std::shared_ptr<const LiveRoutes::Opened> LiveRoutes::current() {
  const std::lock_guard lock(mutex_);
  if (opened_ && settled_ == times_of(opened_->databases)) return opened_;
  const auto began = std::filesystem::file_time_type::clock::now();
  const auto opened = std::make_shared<Opened>(Opened{open_()});
  opened->routes = server_routes(opened->databases);
  opened_ = opened;
  const Times times = times_of(opened->databases);
  const auto now = std::filesystem::file_time_type::clock::now();
  const bool recent = std::ranges::any_of(times, [&](const auto& entry) {
    return entry.second > began - coarsest_tick && entry.second < now + coarsest_tick;
  });
  settled_ = recent ? std::nullopt : std::optional(times);
  return opened_;
}

Routes LiveRoutes::routes() {
  Routes routes = current()->routes;
  for (auto& entry : routes) {
    entry.second.answer = [this](const Request& request) {
      return current()->routes.at(request.path).answer(request);
    };
  }
  return routes;
}

}  // namespace merels
