// The calls to the operating system that inspect, list, rename and remove the entries of folders.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <system_error>
#include <vector>

namespace merels {

enum class PathKind : std::uint8_t { absent, folder, regular_file, other };

// Follows links. A path that cannot be inspected counts as absent.
PathKind path_kind(const std::filesystem::path& path);

// The names of a folder's entries, in no particular order. A failure sets `error` and ends the
// list.
std::vector<std::string> list_folder(const std::filesystem::path& folder, std::error_code& error);

// Renames a file or folder, and replaces any file at `to`. Windows and its network shares refuse
// while a virus scanner or an indexer has the file open, so a refusal is tried again for some
// seconds. `before_attempt` may throw to give up.
[[nodiscard]] std::error_code rename_patiently(const std::filesystem::path& from,
                                               const std::filesystem::path& to,
                                               const std::function<void()>& before_attempt = {});

// The remaining functions ignore failure. They are for tidying up.

// Removes a file, or a folder if it is empty.
void try_remove(const std::filesystem::path& path);

// Leaves a file or a link of that name alone.
void try_remove_empty_folder(const std::filesystem::path& path);

// Removes a file, or a folder with all that it holds.
void try_remove_all(const std::filesystem::path& path);

}  // namespace merels
