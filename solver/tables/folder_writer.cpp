#include "solver/tables/folder_writer.hpp"

#include <algorithm>
#include <string>
#include <system_error>
#include <utility>

#include "db/table/folder.hpp"
#include "solver/tables/rules_claim.hpp"
#include "system/atomic_file.hpp"
#include "system/directory.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

// Removes the tables that a killed solver left half written, and no other file.
void remove_partial_tables(const fs::path& folder) {
  std::error_code error;
  for (const std::string& name : list_folder(folder, error)) {
    const fs::path path = folder / name;
    if (path.extension() == partial_ending && parse_file_name(path.stem().stem().string())) {
      try_remove(path);
    }
  }
}

// Whoever meets a full disk should know that the work so far is not lost.
Error with_note_on_resuming(const Error& error) {
  if (error.fault() != Fault::system) return error;
  return {Fault::system,
          error.what() + std::string("; the finished tables are kept, and the next solve carries "
                                     "on from them")};
}

}  // namespace

FolderWriter::FolderWriter(const fs::path& folder, const Rules& rules, Access access)
    : folder_(folder),
      work_folder_(folder / "merels-drafts"),
      claim_(work_folder_ / "claim"),
      rules_(rules),
      access_(access),
      lock_(folder, access) {
  const Folder found(folder);
  require_rules(found, rules);
  tables_ = found.tables();
  tables_.insert(found.reachable_tables().begin(), found.reachable_tables().end());
  if (lock_.excludes_others()) remove_leftovers();
  try {
    writer_ = std::thread([this] { serve_requests(); });
  } catch (const std::system_error&) {
    throw Error(Fault::system, "cannot start a thread: out of memory, or too many processes");
  }
}

FolderWriter::~FolderWriter() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  writer_.join();
  if (lock_.excludes_others()) remove_leftovers();
}

// Whole work files stay, since a later solve can carry on from them.
void FolderWriter::remove_leftovers() const {
  remove_partial_tables(folder_);
  remove_partial_tables(work_folder_);
  remove_claim(claim_);
  try_remove_empty_folder(work_folder_);
}

bool FolderWriter::had_table(const TableId& id) const {
  if (!tables_.contains(id)) return false;
  try {
    open_table(folder_, rules_, id);
  } catch (const Error& error) {
    if (error.fault() != Fault::damaged) throw;
    throw Error(Fault::damaged, error.what() + std::string("; remove it to have it made again"));
  }
  return true;
}

bool FolderWriter::has_work_file(const TableId& id, bool check_blocks) const {
  try {
    const Table table = open_table(work_folder_, rules_, id);
    if (check_blocks) table.check_blocks();
    return table.block_count() > 0;
  } catch (const Error&) {
    return false;  // a missing or damaged work file is simply made again
  }
}

void FolderWriter::write(const TableId& id, Summary summary, Blocks blocks) {
  write_to(folder_, id, std::move(summary), std::move(blocks));
}

void FolderWriter::write_work_file(const TableId& id, Blocks blocks) {
  write_to(work_folder_, id, {}, std::move(blocks));
}

void FolderWriter::remove_work_file(const TableId& id) {
  if (access_ == Access::shared) return;
  add({[path = work_folder_ / file_name(id)] { try_remove(path); }});
}

Table FolderWriter::open(const TableId& id) {
  wait_until([&] { return std::ranges::count(requests_, id, &Request::table) == 0; });
  return open_table(id.stores_values() ? folder_ : work_folder_, rules_, id);
}

void FolderWriter::finish() {
  wait_until([&] { return requests_.empty(); });
  if (access_ == Access::shared) return;
  std::error_code ignored;
  for (const std::string& name : list_folder(work_folder_, ignored)) {
    if (parse_file_name(name)) try_remove(work_folder_ / name);
  }
  remove_leftovers();
}

void FolderWriter::write_to(const fs::path& folder, const TableId& id, Summary summary,
                            Blocks blocks) {
  TableHeader header = {rules_, id, slot_count(rules_.board(), id), std::move(summary)};
  std::uint64_t bytes = 0;
  for (const BlockRun& run : blocks) bytes += run.bytes().size();
  add({[this, folder, header = std::move(header), blocks = std::move(blocks)] {
         // The folder's rules are claimed only with the first table, so a refused solve leaves no
         // claim.
         if (!std::exchange(claimed_, true)) {
           claim_rules(folder_, claim_, rules_);
           sync_folder(folder_);  // a solver may have been killed between a rename and its sync
         }
         make_folders(folder);
         write_table(folder, header, blocks);
         unsynced_.insert(folder);
       },
       bytes, id});
}

void FolderWriter::add(Request request) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] {
    return failure_ || backlog_ == 0 || request.bytes == 0 ||
           backlog_ + request.bytes <= backlog_limit_;
  });
  if (failure_) std::rethrow_exception(failure_);
  backlog_ += request.bytes;
  requests_.push_back(std::move(request));
  changed_.notify_all();
}

void FolderWriter::wait_until(const std::function<bool()>& done) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return failure_ || done(); });
  if (failure_) std::rethrow_exception(failure_);
}

// Stops at the first failure, so that no table is written without those it was made from. A sync
// takes as long as a small table, so folders are synced only when no request is waiting.
void FolderWriter::serve_requests() {
  std::unique_lock lock(mutex_);
  while (!failure_) {
    changed_.wait(lock, [&] { return closing_ || !requests_.empty(); });
    if (requests_.empty()) return;
    std::function<void()> run = std::move(requests_.front().run);
    const bool last = requests_.size() == 1;
    lock.unlock();
    std::exception_ptr thrown;
    try {
      run();
      if (last) std::ranges::for_each(std::exchange(unsynced_, {}), sync_folder);
    } catch (const Error& error) {
      thrown = std::make_exception_ptr(with_note_on_resuming(error));
    } catch (...) {
      thrown = std::current_exception();
    }
    run = nullptr;
    lock.lock();
    failure_ = thrown;
    backlog_ -= requests_.front().bytes;
    requests_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace merels
