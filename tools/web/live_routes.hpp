// Keeps the server's routes up with the databases on disk, which a solve may be adding to.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "db/query/databases.hpp"
#include "tools/web/api/route.hpp"

namespace merels {

// Threads may share it.
class LiveRoutes {
 public:
  // One opening of the databases, with the routes that answer from it.
  struct Opened {
    Databases databases;
    Routes routes = {};
  };

  // `open` is called now, and again whenever a folder of the databases has changed.
  explicit LiveRoutes(std::function<Databases()> open);

  // A request keeps its opening for as long as it needs it.
  std::shared_ptr<const Opened> current();

  // Routes that pass each request on to the current ones. This object must outlive them.
  Routes routes();

 private:
  using Times = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  std::function<Databases()> open_;
  std::mutex mutex_;
  std::shared_ptr<const Opened> opened_;
  // This is when the folders had last changed, if the opening is sure to be later.
  std::optional<Times> settled_;
};

}  // namespace merels
