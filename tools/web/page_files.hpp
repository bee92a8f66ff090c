// The files of tools/web/page/. The build writes their source with embed.cmake.
#pragma once

#include <string_view>
#include <vector>

#include "tools/web/api/route.hpp"

namespace merels {

struct PageFile {
  std::string_view name;  // within that folder, such as "model/tree.js"
  std::string_view text;
};

std::vector<PageFile> page_files();

// A route for each file. "/" is index.html, and the other pages lose their ".html".
Routes page_routes();

}  // namespace merels
