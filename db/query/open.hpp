// Opens a folder of tables or a compact file as a Store.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>

#include "db/table/store.hpp"
#include "system/source.hpp"

namespace merels {

// Whether `path` is read as a compact file. A path that does not exist counts as an empty folder.
bool is_compact_path(const std::filesystem::path& path);

// Opens a folder or a compact file. `cache_bytes` limits the memory for decoded values.
std::shared_ptr<const Store> open_store(const std::filesystem::path& path,
                                        std::size_t cache_bytes = default_cache_bytes);

// Opens a compact file in memory. The bytes are not copied, so they must outlive the store.
std::shared_ptr<const Store> open_store_in_memory(ByteSpan bytes,
                                                  std::size_t cache_bytes = default_cache_bytes);

// Opens a compact file of `size` bytes, which `read` delivers. That may throw NotReady.
std::shared_ptr<const Store> open_store_through(ReadBytes read, std::uint64_t size,
                                                std::size_t cache_bytes = default_cache_bytes);

// Opens a compact file that starts at `offset` of an open file, where other data may follow it. The
// descriptor is duplicated, so the caller may close it, and its position is left alone.
std::shared_ptr<const Store> open_store_at(int descriptor, std::uint64_t offset,
                                           std::size_t cache_bytes = default_cache_bytes);

}  // namespace merels
