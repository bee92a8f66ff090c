// Runs the real program, as a user would.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tests/support/files.hpp"

namespace merels {

struct Launch {
  std::string input = {};
  std::string shell = {};  // run first, such as "ulimit -f 8" or "export HOME=..."
};

struct Result {
  int status = 0;  // 128 + its number if a signal ended the program
  std::string out = {};
  std::string err = {};
};

// A running `merels`. It has a home folder of its own, and does not see $MERELS_DB.
class Process {
 public:
  explicit Process(const std::vector<std::string>& arguments, const Launch& launch = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  Result wait();

 private:
  TempFolder home_;
  pid_t id_ = 0;
};

// Runs the program to its end.
Result merels(const std::vector<std::string>& arguments, const Launch& launch = {});

// The arguments that solve three stones against four, without flying, with all distances.
std::vector<std::string> solve_small(const std::string& folder, std::vector<std::string> more = {});

// Databases with all distances, each solved on first use. Do not change them.
const std::string& three_stones();
const std::string& small_game();   // that of solve_small(), on two threads
const std::string& five_stones();  // without flying

// The contents of each table, by name.
std::map<std::string, std::string> tables_in(const std::filesystem::path& folder);

// Checks that the program failed with this status and reason, and printed no result.
void check_failed(const Result& result, int status, const std::string& reason);

}  // namespace merels
