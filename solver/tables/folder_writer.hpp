// Locks a database folder and writes the solver's tables into it.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "db/table/table.hpp"
#include "solver/tables/encode.hpp"
#include "solver/tables/folder_lock.hpp"

namespace merels {

// Tables are written in the order given, by a background thread, so that no step waits for the
// disk.
//
// A database keeps only the summary of a table of win distances, but later steps need its blocks. A
// whole copy, called a work file, stays in a subfolder until those steps are done.
//
// Solvers that share a folder remove nothing, since another may need it. Two that make the same
// table just replace it with the same bytes. The values never depend on the lock: without one, a
// solver can at worst remove another's work file, and that one then stops with an error.
class FolderWriter {
 public:
  // Makes the folder and locks it. Throws Error if it is in use, or holds other rules.
  FolderWriter(const std::filesystem::path& folder, const Rules& rules, Access access);
  FolderWriter(const FolderWriter&) = delete;
  FolderWriter& operator=(const FolderWriter&) = delete;
  ~FolderWriter();

  // Whether the table was in the folder at the start. Throws Error if it is there but damaged.
  [[nodiscard]] bool had_table(const TableId& id) const;

  // Whether the work file is there, with an undamaged header and index, and if asked, blocks.
  [[nodiscard]] bool has_work_file(const TableId& id, bool check_blocks) const;

  // These queue a request, and wait only while the backlog is over its limit. They rethrow the
  // failure of any earlier write.
  void write(const TableId& id, Summary summary, Blocks blocks);
  void write_work_file(const TableId& id, Blocks blocks);
  void remove_work_file(const TableId& id);

  // Opens the table, or its work file if only that has the blocks. Waits if it is still queued.
  Table open(const TableId& id);

  // Waits for all writes, and with sole access removes all work files.
  void finish();

  // How many bytes may wait in memory. One table may always wait.
  void set_backlog_limit(std::uint64_t bytes) { backlog_limit_ = bytes; }

 private:
  struct Request {
    std::function<void()> run;
    std::uint64_t bytes = 0;
    std::optional<TableId> table = {};  // the table that it writes, if any
  };

  void write_to(const std::filesystem::path& folder, const TableId& id, Summary summary,
                Blocks blocks);
  void remove_leftovers() const;
  void add(Request request);
  void wait_until(const std::function<bool()>& done);
  void serve_requests();

  std::filesystem::path folder_;
  std::filesystem::path work_folder_;
  std::filesystem::path claim_;
  Rules rules_;
  Access access_;
  FolderLock lock_;
  bool claimed_ = false;                      // used only by the writer's thread
  std::set<std::filesystem::path> unsynced_;  // likewise
  std::set<TableId> tables_;
  std::uint64_t backlog_limit_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Request> requests_;  // the first is being done
  std::uint64_t backlog_ = 0;
  std::exception_ptr failure_;
  bool closing_ = false;
  std::thread writer_;
};

}  // namespace merels
