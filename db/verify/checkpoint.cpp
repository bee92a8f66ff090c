#include "db/verify/checkpoint.hpp"

#include <sstream>

#include "system/atomic_file.hpp"
#include "system/directory.hpp"
#include "system/error.hpp"

namespace merels::verification {

Checkpoint::Checkpoint(const std::filesystem::path& folder, const std::string& fingerprint) {
  if (folder.empty()) return;
  path_ = folder / ("verify-" + fingerprint + ".txt");
  std::istringstream earlier(text_or_nothing(path_));
  for (std::string line; std::getline(earlier, line);) {
    if (const auto id = parse_file_name(line)) passed_earlier_.insert(*id);
  }
  for (const TableId& id : passed_earlier_) text_ += file_name(id) + '\n';
}

void Checkpoint::add(const TableId& id) {
  if (path_.empty()) return;
  text_ += file_name(id) + '\n';
  try {
    write_atomically(path_, Bytes(text_.begin(), text_.end()));
  } catch (const Error&) {
    return;  // The check stays valid without a checkpoint; it just cannot resume from here.
  }
}

void Checkpoint::finish() { try_remove(path_); }

}  // namespace merels::verification
