#include "db/query/open.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "db/compact/compact_store.hpp"
#include "db/table/folder_store.hpp"
#include "system/directory.hpp"

namespace merels {
namespace {

std::shared_ptr<const Store> open_compact(Source source, bool embedded, std::size_t cache_bytes) {
  return std::make_shared<compact::CompactStore>(compact::CompactFile(std::move(source), embedded),
                                                 cache_bytes);
}

}  // namespace

bool is_compact_path(const std::filesystem::path& path) {
  const PathKind kind = path_kind(path);
  return kind != PathKind::absent && kind != PathKind::folder;
}

std::shared_ptr<const Store> open_store(const std::filesystem::path& path,
                                        std::size_t cache_bytes) {
  if (is_compact_path(path)) return open_compact(Source(File::open(path)), false, cache_bytes);
  return std::make_shared<FolderStore>(Folder(path), cache_bytes);
}

std::shared_ptr<const Store> open_store_in_memory(ByteSpan bytes, std::size_t cache_bytes) {
  return open_compact(Source(bytes, "the database in memory"), true, cache_bytes);
}

std::shared_ptr<const Store> open_store_through(ReadBytes read, std::uint64_t size,
                                                std::size_t cache_bytes) {
  return open_compact(Source(std::move(read), size, "the database"), true, cache_bytes);
}

std::shared_ptr<const Store> open_store_at(int descriptor, std::uint64_t offset,
                                           std::size_t cache_bytes) {
  const Source whole(File::duplicate(descriptor));
  const std::uint64_t size = whole.size() - std::min(offset, whole.size());
  const std::string name = "the database at " + whole.path().string();
  return open_compact(whole.part(offset, size, name), true, cache_bytes);
}

}  // namespace merels
