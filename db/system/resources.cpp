#include "db/system/resources.hpp"

#include "game/error.hpp"

namespace merels {

namespace fs = std::filesystem;

std::uint64_t free_disk(const fs::path& path) {
  std::error_code error;
  fs::path nearest = fs::absolute(path.empty() ? "." : path, error);
  while (!fs::exists(nearest, error) && nearest.has_relative_path())
    nearest = nearest.parent_path();
  const fs::space_info space = fs::space(nearest, error);
  if (error) {
    throw Error(Fault::system,
                "cannot tell the free space in " + path.string() + ": " + error.message());
  }
  return space.available;
}

}  // namespace merels
