#include "system/output_file.hpp"

#include <algorithm>
#include <utility>

#include "system/atomic_file.hpp"

namespace merels {
namespace {

void require_replaceable(const std::filesystem::path& path, const Objection& objection) {
  std::error_code error;
  const std::filesystem::file_status found = symlink_status(path, error);
  if (found.type() == std::filesystem::file_type::not_found) return;
  if (error) throw Error(Fault::system, "cannot write " + path.string() + ": " + error.message());
  if (!is_regular_file(found)) {
    const char* const kind = is_symlink(found) ? "a link" : "not a regular file";
    refuse(path.string() + " is " + kind + ", so it is never replaced; name another file");
  }
  if (!objection) return;
  std::string reason;
  try {
    reason = objection(File::open(path));
  } catch (const Error& unreadable) {
    reason = std::string("its contents are not known: ") + unreadable.what();
  }
  if (!reason.empty()) throw WouldLoseFile(path, reason);
}

File checked_scratch_file(const std::filesystem::path& path, const Objection& objection) {
  require_replaceable(path, objection);
  return create_scratch_file(path);
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path, Objection objection)
    : path_(std::move(path)),
      objection_(std::move(objection)),
      scratch_(checked_scratch_file(path_, objection_)) {}

std::uint64_t OutputFile::commit(ByteSpan front) {
  constexpr std::uint64_t bytes_at_once = 1 << 20;
  AtomicFile output(path_);
  output.append(front);
  const std::uint64_t size = scratch_.size();
  for (std::uint64_t done = 0; done < size; done += bytes_at_once) {
    output.append(scratch_.read(done, std::min(bytes_at_once, size - done)));
  }
  output.commit([&] { require_replaceable(path_, objection_); });
  return front.size() + size;
}

}  // namespace merels
