#include <filesystem>
#include <map>
#include <string>

#include "tools/web/page_files.hpp"

namespace merels {

Routes page_routes() {
  const std::map<std::string, std::string> types = {{".css", "text/css"},
                                                    {".html", "text/html"},
                                                    {".js", "text/javascript"},
                                                    {".svg", "image/svg+xml"}};
  Routes routes;
  for (const PageFile& file : page_files()) {
    const std::filesystem::path name = file.name;
    const Reply reply = {std::string(file.text),
                         types.at(name.extension().string()) + "; charset=utf-8"};
    std::string path = (name.extension() == ".html" ? name.stem() : name).generic_string();
    if (path == "index") path.clear();
    routes["/" + path] = {"GET", [reply](const Request& /*request*/) { return Reply(reply); }};
  }
  return routes;
}

}  // namespace merels
