#include "db/verify/checkpoint.hpp"

#include <sstream>
#include <utility>

#include "system/atomic_file.hpp"
#include "system/directory.hpp"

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

Checkpoint::~Checkpoint() { save(); }

// A save waits for the disk, which takes longer than the check of most tables.
void Checkpoint::add(const TableId& id) {
  text_ += file_name(id) + '\n';
  changed_ = true;
  if (std::chrono::steady_clock::now() - saved_at_ >= std::chrono::seconds(2)) save();
}

void Checkpoint::save() noexcept {
  if (!std::exchange(changed_, false) || path_.empty()) return;
  saved_at_ = std::chrono::steady_clock::now();
  try {
    write_atomically(path_, Bytes(text_.begin(), text_.end()));
  } catch (const std::exception&) {
    return;  // The check stays valid without a checkpoint; it just cannot resume from here.
  }
}

void Checkpoint::finish() {
  changed_ = false;
  try_remove(path_);
}

}  // namespace merels::verification
