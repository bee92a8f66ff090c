#include "solver/tables/rules_claim.hpp"

#include <string>

#include "system/atomic_file.hpp"
#include "system/directory.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

// A claim is a folder with one file in it, and is put in place by a rename. A rename never replaces
// a folder that has contents, so exactly one solver succeeds, even on NFS. Returns whether the
// claim that stands is for `rules`.
bool place_claim(const std::filesystem::path& claim, const Rules& rules) {
  const std::string text = lasting_name(rules) + "\n";
  const Bytes wanted(text.begin(), text.end());
  const std::filesystem::path candidate = temporary_path(claim);
  try {
    make_folders(candidate);
    write_atomically(candidate / "rules.txt", wanted);
  } catch (const Error&) {
    try_remove_all(candidate);
    throw;
  }
  const std::error_code error = rename_patiently(candidate, claim);
  try_remove_all(candidate);
  if (error && path_kind(claim) != PathKind::folder) {
    throw Error(Fault::system, "cannot write " + claim.string() + ": " + error.message());
  }
  const File winner = File::open(claim / "rules.txt");
  return winner.size() == wanted.size() && winner.read(0, wanted.size()) == wanted;
}

}  // namespace

void require_rules(const Folder& folder, const Rules& rules) {
  const std::optional<Rules>& found = folder.rules();
  if (found && *found != rules) {
    refuse(folder.path().string() + " holds a database for the rules '" + describe(*found) +
           "', not for '" + describe(rules) + "'; choose another folder");
  }
}

void claim_rules(const std::filesystem::path& folder, const std::filesystem::path& claim,
                 const Rules& rules) {
  const bool agreed = Folder(folder).rules() || place_claim(claim, rules);
  // Look again, since a solver may have written tables and removed its claim in the meantime.
  const Folder now(folder);
  require_rules(now, rules);
  if (!agreed && !now.rules()) {
    refuse("another solver has claimed " + folder.string() + " for rules other than '" +
           describe(rules) + "'; choose another folder, or if that solver has stopped, remove " +
           claim.string());
  }
}

void remove_claim(const std::filesystem::path& claim) {
  std::error_code ignored;
  for (const std::filesystem::path name : list_folder(claim.parent_path(), ignored)) {
    if (name.extension() == partial_ending && name.stem().stem() == claim.filename()) {
      try_remove_all(claim.parent_path() / name);
    }
  }
  try_remove(claim / "rules.txt");
  try_remove_empty_folder(claim);
}

}  // namespace merels
