// Reviews the games of the files that a command was given, and reports what is wrong with them.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "game/notation/format.hpp"
#include "study/season/player_choice.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/report/review/review.hpp"

namespace merels {

struct GameInput {
  std::vector<std::string> paths = {};
  Format format = Format::any;
  ReviewOptions options = {};
  PlayerChoice players = {};  // whose games to review
};

// A file that cannot be read, or a game with an error, does not stop the others.
class GameFiles {
 public:
  using Use = std::function<void(const Review& review, const std::string& file)>;

  // `where` must outlive this object.
  GameFiles(const DatabaseOptions& where, GameInput input);

  [[nodiscard]] const Rules& rules() const { return databases_.main.rules(); }

  // Calls use() for each game of the chosen players, in order, and returns whether there was any.
  // If one player was chosen and has none, it complains, and says who did play.
  bool review(const Use& use);

  // Says that a table is missing, unless that has been said. `missing` names it.
  void complain_of_table(const std::string& missing);

  [[nodiscard]] int status() const { return status_; }

 private:
  // Writes a message to standard error, and raises the exit status to that of the fault.
  void complain(Fault fault, const std::string& message);
  void pass_over(const Record& record, const std::string& file);
  void read(const std::string& file, const std::function<void(Record)>& add);
  [[nodiscard]] std::vector<Review> reviewed(std::vector<Record> records) const;
  void review_waiting(const Use& use);
  void report_problems(const Review& review, const std::string& file);

  const DatabaseOptions& where_;
  Databases databases_;
  GameInput input_;

  std::vector<Record> records_;     // the batch that waits to be reviewed
  std::vector<std::string> files_;  // the file that each of those records came from
  std::size_t plies_waiting_ = 0;
  std::size_t games_reviewed_ = 0;
  std::map<std::string, std::string>
      others_;                  // the players of the games passed over, by name_key()
  std::set<std::string> said_;  // messages that are given only once
  int status_ = 0;
};

// Writes a warning about one game to standard error.
void warn_of_game(const std::string& file, const Record& record, const std::string& warning);

}  // namespace merels
