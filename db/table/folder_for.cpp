#include "db/table/folder_for.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "db/table/folder.hpp"
#include "system/directory.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// "no-flying --stones 5" becomes "no-flying_stones-5".
std::string usual_name(const Rules& rules) {
  const std::string description = describe(rules);
  std::string name;
  for (const std::string_view word : words(description)) {
    if (!name.empty()) name += word.starts_with("--") ? '_' : '-';
    name += word.substr(word.find_first_not_of('-'));
  }
  return name;
}

// Gives nothing unless the path is a folder whose rules can be read. A fault in one database must
// not keep the user from the others.
std::optional<Folder> folder_with_rules(const std::filesystem::path& path) {
  try {
    if (Folder folder(path); folder.rules()) return folder;
  } catch (const Error&) {
    return std::nullopt;
  }
  return std::nullopt;
}

// Whether the folder records these rules, or cannot be read. Such a folder is chosen, so that its
// fault is reported and no copy stands in for it.
bool may_hold(const std::filesystem::path& path, const Rules& rules) {
  try {
    // Nearly every database has this table, and listing them all would slow a probe by a fifth.
    const std::filesystem::path smallest =
        path / file_name(TableId{{fewest_stones, fewest_stones}});
    if (path_kind(smallest) != PathKind::absent) return Table(smallest).header().rules == rules;
    return Folder(path).rules() == rules;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

std::filesystem::path folder_for(const std::filesystem::path& parent, const Rules& rules) {
  const std::string usual = usual_name(rules);
  std::filesystem::path path = parent / usual;
  if (may_hold(path, rules)) return path;

  std::error_code ignored;
  std::vector<std::string> names = list_folder(parent, ignored);
  std::ranges::sort(names);
  std::optional<Folder> fullest;
  for (const std::string& name : names) {
    const std::optional<Folder> folder = folder_with_rules(parent / name);
    if (!folder || folder->rules() != rules) continue;
    if (!fullest || folder->tables().size() > fullest->tables().size()) fullest = folder;
  }
  if (fullest) return fullest->path();

  for (int number = 2; folder_with_rules(path); ++number) {
    path = parent / (usual + "_" + std::to_string(number));
  }
  return path;
}

}  // namespace merels
