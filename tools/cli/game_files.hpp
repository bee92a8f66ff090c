// Reviews the games of the files that a command was given, and reports what is wrong with them.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "game/notation/format.hpp"
#include "tools/report/review/review.hpp"

namespace merels {

struct GameInput {
  std::vector<std::string> paths = {};
  Format format = Format::any;
  std::optional<int> limit = {};  // the no-progress limit to review the games under
};

// A file that cannot be read, or a game with an error, does not stop the others.
class GameFiles {
 public:
  using Use = std::function<void(const Review& review, const std::string& file)>;
  using Wanted = std::function<bool(const Record& record)>;

  GameFiles(Databases databases, GameInput input);

  // Calls use() for each game, in order; or, if `wanted` is given, for each game that it accepts.
  void review(const Use& use, const Wanted& wanted = {});

  // Writes a message to standard error, and raises the exit status to that of the fault.
  void complain(Fault fault, const std::string& message);

  // Says that a table is missing, unless that has been said. `missing` names it.
  void complain_of_table(const std::string& missing);

  [[nodiscard]] int status() const { return status_; }

 private:
  void read(const std::string& file, const std::function<void(Record)>& add);
  void review_waiting(const Use& use);
  void report_problems(const Review& review, const std::string& file);

  Databases databases_;
  GameInput input_;

  std::vector<Record> records_;     // the batch that waits to be reviewed
  std::vector<std::string> files_;  // the file that each of those records came from
  std::size_t plies_waiting_ = 0;
  std::size_t games_reviewed_ = 0;
  std::set<std::string> said_;  // messages that are given only once
  int status_ = 0;
};

// Writes a warning about one game to standard error.
void warn_of_game(const std::string& file, const Record& record, const std::string& warning);

}  // namespace merels
