#include "system/file.hpp"

#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "system/directory.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

// As on other systems, an open file may be read, written, renamed and removed by others.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD read_and_write = GENERIC_READ | GENERIC_WRITE;

// One call moves less than 4 GiB.
constexpr std::size_t most_in_one_call = std::size_t{1} << 30;

// The flag lets the path name a folder.
HANDLE open_handle(const fs::path& path, DWORD access, DWORD creation) {
  return ::CreateFileW(path.c_str(), access, share_all, nullptr, creation,
                       FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place = {};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

// The volume and the number that tell a file from every other.
std::optional<std::array<DWORD, 3>> identity_of(HANDLE handle) {
  BY_HANDLE_FILE_INFORMATION file = {};
  if (::GetFileInformationByHandle(handle, &file) == 0) return std::nullopt;
  return std::array{file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow};
}

}  // namespace

// Windows opens nothing relative to a handle, so a file keeps its whole path.
File File::open(const fs::path& path) {
  const fs::path whole = path.empty() ? path : absolute(path);
  return {whole, open_handle(whole, GENERIC_READ, OPEN_EXISTING), "open"};
}

File File::open(const File& folder, const fs::path& name) { return open(folder.path_ / name); }

File File::create_new(const fs::path& path) {
  return {path, open_handle(path, read_and_write, CREATE_NEW), "create"};
}

std::optional<File> File::create_nameless(const fs::path& /*path*/) { return std::nullopt; }

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): Linux needs the descriptor.
bool File::try_name(const fs::path& /*name*/) const { return false; }

std::optional<File> File::open_for_locking(const fs::path& path) {
  HANDLE handle = open_handle(path, read_and_write, OPEN_ALWAYS);
  const DWORD error = ::GetLastError();
  if (handle == INVALID_HANDLE_VALUE &&
      (error == ERROR_ACCESS_DENIED || error == ERROR_WRITE_PROTECT)) {
    // Another user's file may still be readable, which is enough for a lock.
    handle = open_handle(path, GENERIC_READ, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE) return std::nullopt;
  }
  return File(path, handle, "open");
}

// A duplicated handle would share the caller's position in the file, which every read moves.
File File::duplicate(int descriptor) {
  const std::string name = "descriptor " + std::to_string(descriptor);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number.
  auto* const handle = reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));
  return {name, ::ReOpenFile(handle, GENERIC_READ, share_all, 0), "use"};
}

File::File(fs::path path, Descriptor descriptor, const char* action)
    : path_(std::move(path)), descriptor_(descriptor) {
  if (descriptor == INVALID_HANDLE_VALUE) fail(action);
}

File::~File() {
  if (descriptor_ != no_file) ::CloseHandle(descriptor_);
}

std::uint64_t File::size() const {
  LARGE_INTEGER size = {};
  if (::GetFileSizeEx(descriptor_, &size) == 0) fail("read");
  return size.QuadPart;
}

Bytes File::read(std::uint64_t offset, std::size_t size) const {
  Bytes bytes(size);
  for (std::size_t done = 0; done < size;) {
    OVERLAPPED place = at_offset(offset + done);
    const DWORD wanted = std::min(size - done, most_in_one_call);
    DWORD got = 0;
    const bool failed = ::ReadFile(descriptor_, bytes.data() + done, wanted, &got, &place) == 0;
    if (failed && ::GetLastError() != ERROR_HANDLE_EOF) fail("read");
    if (got == 0) throw Error(Fault::damaged, path_.string() + " is truncated");
    done += got;
  }
  return bytes;
}

void File::append(ByteSpan bytes) {
  while (!bytes.empty()) {
    OVERLAPPED end_of_file = at_offset(UINT64_MAX);
    const DWORD wanted = std::min(bytes.size(), most_in_one_call);
    DWORD written = 0;
    if (::WriteFile(descriptor_, bytes.data(), wanted, &written, &end_of_file) == 0) fail("write");
    bytes = bytes.subspan(written);
  }
}

void File::sync() {
  if (::FlushFileBuffers(descriptor_) == 0) fail("write");
}

// A lock keeps others from reading its bytes, so it is on a byte far beyond the end of the file.
LockResult File::try_lock(Access access) const {
  const DWORD kind = access == Access::sole ? LOCKFILE_EXCLUSIVE_LOCK : 0;
  OVERLAPPED place = at_offset(std::uint64_t{1} << 62);
  if (::LockFileEx(descriptor_, kind | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0) {
    return LockResult::taken;
  }
  return ::GetLastError() == ERROR_LOCK_VIOLATION ? LockResult::busy : LockResult::unavailable;
}

bool File::still_has_its_name() const {
  HANDLE named = open_handle(path_, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  if (named == INVALID_HANDLE_VALUE) return false;
  const bool same = identity_of(named) == identity_of(descriptor_);
  ::CloseHandle(named);
  return same;
}

void File::fail(const char* action) const {
  const std::string reason = std::system_category().message(static_cast<int>(::GetLastError()));
  throw Error(Fault::system,
              std::string("cannot ") + action + " " + path_.string() + ": " + reason);
}

// Which of the three errors comes depends on whether the other program holds the source, the target
// or a file within a folder.
std::error_code rename_once(const fs::path& from, const fs::path& to) {
  if (::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return {};
  const DWORD error = ::GetLastError();
  if (error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ||
      error == ERROR_LOCK_VIOLATION) {
    return std::make_error_code(std::errc::permission_denied);
  }
  return {static_cast<int>(error), std::system_category()};
}

// Only some file systems can flush a folder, and nothing more can be done on the others.
void sync_folder(const fs::path& folder) {
  HANDLE handle = open_handle(folder, GENERIC_WRITE, OPEN_EXISTING);
  if (handle == INVALID_HANDLE_VALUE) return;
  ::FlushFileBuffers(handle);
  ::CloseHandle(handle);
}

std::vector<std::string> list_folder(const fs::path& folder, std::error_code& error) {
  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  return names;
}

// This is the number of handles that Windows allows any process.
std::uint64_t open_file_limit() { return std::uint64_t{1} << 24; }

void raise_open_file_limit(std::uint64_t /*wanted*/) {}

}  // namespace merels
