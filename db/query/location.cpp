#include "db/query/location.hpp"

#include <utility>

#include "db/query/open.hpp"
#include "db/table/folder_for.hpp"
#include "system/directory.hpp"
#include "system/environment.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {

std::optional<std::string> named_path(const std::optional<std::string>& given) {
  return given ? given : environment("MERELS_DB");
}

std::filesystem::path database_path(const std::optional<std::string>& given,
                                    const std::optional<Rules>& rules) {
  const Rules game = rules.value_or(Rules());
  check_rules(game);
  if (const std::optional<std::string> named = named_path(given)) return *named;
  return folder_for(data_folder(), game);
}

Rules agreed_rules(const std::filesystem::path& path, const std::optional<Rules>& own,
                   const std::optional<Rules>& given) {
  if (own && given && *own != *given) {
    refuse("the database in " + path.string() + " has the rules '" + describe(*own) + "', not '" +
               describe(*given) + "'; leave the rules out, or choose another folder",
           Remedy::name_path);
  }
  return own.value_or(given.value_or(Rules()));
}

Location locate_folder(const std::filesystem::path& path, const std::optional<Rules>& given) {
  if (is_compact_path(path)) {
    refuse(path.string() +
               " is a file, and this needs a folder of tables: a compact file can only be read. "
               "Name a folder",
           Remedy::name_path);
  }
  const std::string ending = ending_of(path);
  if ((ending == ".mrlz" || ending == ".mrl") && path_kind(path) == PathKind::absent) {
    refuse(
        path.string() + " is a name for a file, and this needs a folder of tables. Name a folder",
        Remedy::pack_later);
  }
  Folder folder(path);
  const Rules rules = agreed_rules(path, folder.rules(), given);
  return {std::move(folder), rules};
}

std::string ending_of(const std::filesystem::path& path) {
  return lower_case((path.has_filename() ? path : path.parent_path()).extension().string());
}

}  // namespace merels
