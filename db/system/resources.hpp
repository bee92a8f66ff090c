// What a solve can take: disk space, and through db/system/limits.hpp, memory and cores.
#pragma once

#include <cstdint>
#include <filesystem>

#include "db/system/limits.hpp"

namespace merels {

// The bytes that may still be written under `path`, which need not exist yet. Throws Error.
std::uint64_t free_disk(const std::filesystem::path& path);

}  // namespace merels
