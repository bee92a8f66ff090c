#include "system/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "system/directory.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

constexpr int first_private_descriptor = STDERR_FILENO + 1;

// Without O_NONBLOCK, a pipe that bears a table's name would hang the reader.
constexpr int common_open_flags = O_NONBLOCK | O_CLOEXEC;

[[noreturn]] void system_call_failed(const char* action, const std::filesystem::path& path) {
  const std::string reason = std::generic_category().message(errno);
  throw Error(Fault::system, std::string("cannot ") + action + " " + path.string() + ": " + reason);
}

// On macOS, fsync() leaves the data in the drive's own cache, which a power cut empties. Some file
// systems there have nothing better.
int flush_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  if (::fcntl(descriptor, F_FULLFSYNC) != -1) return 0;
  if (errno == EIO || errno == ENOSPC) return -1;
#endif
  return ::fsync(descriptor);
}

#ifdef __linux__
std::string name_in_proc(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }
#endif

}  // namespace

File File::open(const std::filesystem::path& path) {
  return {path, ::open(path.c_str(), O_RDONLY | common_open_flags), "open"};
}

File File::open(const File& folder, const std::filesystem::path& name) {
  return {folder.path_ / name,
          ::openat(folder.descriptor_, name.c_str(), O_RDONLY | common_open_flags), "open"};
}

File File::create_new(const std::filesystem::path& path) {
  return {path, ::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666), "create"};
}

#ifdef __linux__
std::optional<File> File::create_nameless(const std::filesystem::path& path) {
  const int descriptor = ::open(folder_above(path).c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0666);
  if (descriptor < 0) return std::nullopt;
  File file(path, descriptor, "create");
  // Without /proc, only a privileged process could give it a name.
  if (::access(name_in_proc(file.descriptor_).c_str(), F_OK) != 0) return std::nullopt;
  return file;
}

bool File::try_name(const std::filesystem::path& name) const {
  const std::string from = name_in_proc(descriptor_);
  if (::linkat(AT_FDCWD, from.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) return true;
  if (errno != EEXIST) fail("write");
  return false;
}
#else
std::optional<File> File::create_nameless(const std::filesystem::path& /*path*/) {
  return std::nullopt;
}

bool File::try_name(const std::filesystem::path& /*name*/) const { return false; }
#endif

std::optional<File> File::open_for_locking(const std::filesystem::path& path) {
  constexpr int flags = O_NOFOLLOW | common_open_flags;
  int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | flags, 0666);
  if (descriptor < 0 && (errno == EACCES || errno == EPERM || errno == EROFS)) {
    // Another user's file may still be readable, which is enough for most locks.
    descriptor = ::open(path.c_str(), O_RDONLY | flags);
    if (descriptor < 0) return std::nullopt;
  }
  return File(path, descriptor, "open");
}

File File::duplicate(int descriptor) {
  const std::string name = "descriptor " + std::to_string(descriptor);
  return {name, ::fcntl(descriptor, F_DUPFD_CLOEXEC, first_private_descriptor), "use"};
}

File::File(std::filesystem::path path, Descriptor descriptor, const char* action)
    : path_(std::move(path)), descriptor_(descriptor) {
  if (descriptor >= 0 && descriptor < first_private_descriptor) {
    descriptor_ = ::fcntl(descriptor, F_DUPFD_CLOEXEC, first_private_descriptor);
    ::close(descriptor);
  }
  if (descriptor_ < 0) fail(action);
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status = {};
  if (::fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

Bytes File::read(std::uint64_t offset, std::size_t size) const {
  Bytes bytes(size);
  for (std::size_t done = 0; done < size;) {
    const ssize_t got =
        ::pread(descriptor_, bytes.data() + done, size - done, static_cast<off_t>(offset + done));
    if (got == 0) throw Error(Fault::damaged, path_.string() + " is truncated");
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return bytes;
}

void File::append(ByteSpan bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void File::sync() {
  if (flush_to_disk(descriptor_) != 0) fail("write");
}

// File systems without locks answer ENOSYS, ENOLCK or EOPNOTSUPP. NFS answers EBADF to a request
// for an exclusive lock on something that is not open for writing.
LockResult File::try_lock(Access access) const {
  const int kind = access == Access::sole ? LOCK_EX : LOCK_SH;
  if (::flock(descriptor_, kind | LOCK_NB) == 0) return LockResult::taken;
  return errno == EWOULDBLOCK ? LockResult::busy : LockResult::unavailable;
}

bool File::still_has_its_name() const {
  struct stat opened = {};
  struct stat named = {};
  return ::fstat(descriptor_, &opened) == 0 && ::stat(path_.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void File::fail(const char* action) const { system_call_failed(action, path_); }

std::error_code rename_once(const std::filesystem::path& from, const std::filesystem::path& to) {
  return {std::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno, std::generic_category()};
}

void sync_folder(const std::filesystem::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const int error = descriptor >= 0 && flush_to_disk(descriptor) == 0 ? 0 : errno;
  if (descriptor >= 0) ::close(descriptor);
  // Nothing more can be done if we may not read the folder, or its file system cannot sync one.
  if (error == 0 || error == EACCES || error == EINVAL) return;
  errno = error;
  system_call_failed("write", folder);
}

// The standard iterator builds a whole path for each entry. With a database's thousand files, that
// would be a sixth of the work of `merels probe`.
std::vector<std::string> list_folder(const std::filesystem::path& folder, std::error_code& error) {
  const std::unique_ptr<DIR, int (*)(DIR*)> entries(::opendir(folder.c_str()), ::closedir);
  std::vector<std::string> names;
  while (entries) {
    errno = 0;
    const dirent* const entry = ::readdir(entries.get());
    if (entry == nullptr) break;
    const std::string_view name = static_cast<const char*>(entry->d_name);
    if (name != "." && name != "..") names.emplace_back(name);
  }
  error.assign(errno, std::generic_category());
  return names;
}

std::uint64_t open_file_limit() {
  rlimit files = {};
  return ::getrlimit(RLIMIT_NOFILE, &files) == 0 ? files.rlim_cur : 0;
}

void raise_open_file_limit(std::uint64_t wanted) {
  rlimit files = {};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::clamp<rlim_t>(wanted, files.rlim_cur, files.rlim_max);
  ::setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace merels
