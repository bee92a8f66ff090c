// The routes of `merels serve`: the board's files, and the API that docs/web-api.md describes.
#pragma once

#include <string_view>
#include <vector>

#include "study/review/record_rules.hpp"
#include "tools/web/api/route.hpp"

namespace merels {

struct PageFile {
  std::string_view name;  // within tools/web/page/, such as "model/tree.js"
  std::string_view text;
};

// The build writes this function with embed.cmake.
std::vector<PageFile> page_files();

// The databases must outlive the routes.
Routes server_routes(const Databases& databases);

}  // namespace merels
