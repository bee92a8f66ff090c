// The files of tools/web/page/. The build writes their source with embed.cmake.
#pragma once

#include <string_view>
#include <vector>

namespace merels {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

std::vector<PageFile> page_files();

}  // namespace merels
