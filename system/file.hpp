// The calls to the operating system that open, read, write, sync and lock files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace merels {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

enum class Access : std::uint8_t { sole, shared };

enum class LockResult : std::uint8_t { taken, busy, unavailable };

// An open file or folder. Every failure throws an Error that names it.
//
// It never keeps descriptor 0, 1 or 2, even if a host program has closed them. Otherwise whatever
// the host printed would go into the file, and reopening a standard stream would replace the file.
class File {
 public:
  static File open(const std::filesystem::path& path);

  // Opens a file within an open folder, whatever the current directory has become.
  static File open(const File& folder, const std::filesystem::path& name);

  // Fails if anything has that name, even a link. To write a file that lasts, use AtomicFile.
  static File create_new(const std::filesystem::path& path);

  // Creates a file without a name in the folder of `path`, which is what messages call it. It
  // vanishes with the process, unless it gets a name. Gives nothing if the system cannot do that.
  static std::optional<File> create_nameless(const std::filesystem::path& path);

  // Opens or creates a lock file. Gives nothing if permissions allow neither.
  static std::optional<File> open_for_locking(const std::filesystem::path& path);

  // Opens the same file as `descriptor`, which the caller may then close.
  static File duplicate(int descriptor);

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const;

  // Throws if the file ends too soon. Several threads may read at once.
  [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t size) const;

  void append(ByteSpan bytes);

  // Waits until the contents are on the disk.
  void sync();

  // Gives a name to a file from create_nameless(). Returns false if something has that name.
  [[nodiscard]] bool try_name(const std::filesystem::path& name) const;

  // Tries to lock the file, without waiting. The lock ends with this object or its process.
  [[nodiscard]] LockResult try_lock(Access access) const;

  // False if the file has been removed or replaced since it was opened.
  [[nodiscard]] bool still_has_its_name() const;

 private:
#ifdef _WIN32
  using Descriptor = void*;
  static constexpr auto no_file = nullptr;
#else
  using Descriptor = int;
  static constexpr Descriptor no_file = -1;
#endif

  File(std::filesystem::path path, Descriptor descriptor, const char* action);
  [[noreturn]] void fail(const char* action) const;

  std::filesystem::path path_;
  Descriptor descriptor_;
};

// The contents of a small file, or no text if it is missing or cannot be read.
std::string text_or_nothing(const std::filesystem::path& path);

// The folder that holds `path`, which is "." for a bare name.
std::filesystem::path folder_above(const std::filesystem::path& path);

// Makes one attempt to rename a file or folder. Use rename_patiently() instead.
std::error_code rename_once(const std::filesystem::path& from, const std::filesystem::path& to);

// Waits until the names in a folder are on the disk. A new name may otherwise be lost in a power
// cut.
void sync_folder(const std::filesystem::path& folder);

// How many files this process may have open at once.
std::uint64_t open_file_limit();

// Raises that limit to `wanted`, or as near as the system allows.
void raise_open_file_limit(std::uint64_t wanted);

}  // namespace merels
