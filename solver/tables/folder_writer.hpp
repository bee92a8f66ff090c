// The solver's hold on a database folder.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <filesystem>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

#include "db/table/folder_lock.hpp"
#include "db/table/table.hpp"
#include "solver/tables/encode.hpp"

namespace merels {

// Tables are written in the order given, by a thread of its own that does the waiting for the disk.
//
// A database keeps only the summary of a table of win distances, but later steps need its blocks. A
// whole copy, the *draft*, stays in a subfolder until they are done.
//
// Solvers that share a folder remove nothing, since another may need it. Two that make the same
// table just replace it with the same bytes. The values never depend on the lock: where there is
// none, the worst that one solver can do to another is to remove a work file, which is an error.
class FolderWriter {
 public:
  // Makes the folder and locks it. Throws Error if it is in use, or holds other rules.
  FolderWriter(const std::filesystem::path& folder, const Rules& rules, Access access);
  FolderWriter(const FolderWriter&) = delete;
  FolderWriter& operator=(const FolderWriter&) = delete;
  ~FolderWriter();

  // Whether it was there at the start. Throws Error if it is there but damaged.
  [[nodiscard]] bool had(const TableId& id) const;
  [[nodiscard]] bool had_draft(const TableId& id) const;

  // These return at once unless much is waiting, and throw the failure of any earlier write.
  void write(const TableId& id, Summary summary, Blocks blocks);
  void write_draft(const TableId& id, Blocks blocks);
  void remove_draft(const TableId& id);

  // The table with its blocks, once all that was asked for so far has been written.
  Table open(const TableId& id);

  // Waits for all writes, and with sole access removes all drafts.
  void finish();

  // How many bytes may wait in memory. One table may always wait.
  void set_backlog_limit(std::uint64_t bytes) { backlog_limit_ = bytes; }

 private:
  struct Chore {
    std::function<void()> run;
    std::uint64_t bytes = 0;
  };

  void write_to(const std::filesystem::path& folder, const TableId& id, Summary summary,
                Blocks blocks);
  void remove_leftovers() const;
  void add(Chore chore);
  void catch_up();
  void do_chores();

  std::filesystem::path folder_;
  std::filesystem::path drafts_;
  std::filesystem::path claim_;
  Rules rules_;
  Access access_;
  FolderLock lock_;
  bool claimed_ = false;  // used only by the writer's thread
  std::set<TableId> tables_;
  std::uint64_t backlog_limit_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Chore> chores_;  // the first is being done
  std::uint64_t done_ = 0;
  std::uint64_t backlog_ = 0;
  std::exception_ptr failure_;
  bool closing_ = false;
  std::thread writer_;
};

}  // namespace merels
