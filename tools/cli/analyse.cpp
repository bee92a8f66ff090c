// `merels analyse`: reviews game records.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "game/text.hpp"
#include "tools/analysis/json.hpp"
#include "tools/analysis/player_summary.hpp"
#include "tools/analysis/review_text.hpp"
#include "tools/cli/location.hpp"
#include "tools/cli/other_databases.hpp"
#include "tools/io/output.hpp"
#include "tools/io/terminal.hpp"
#include "tools/io/text_input.hpp"

namespace merels {
namespace {

constexpr std::size_t longest_file = std::size_t{256} << 20;

// Games are reviewed in batches of about this many plies. A larger batch decodes each block of a
// table fewer times, but takes about 2 KB of memory for each ply. The size is an estimate.
constexpr std::size_t plies_at_once = 200'000;

// Collects records from the files, reviews them in batches, and prints the results in order.
class Analyser {
 public:
  explicit Analyser(const Arguments& arguments)
      : databases_(open_databases(arguments)),
        limit_(arguments.number("--limit", 1, longest_draw_limit)),
        as_json_(arguments.has("--json")),
        as_record_(arguments.has("--annotate")) {
    if (const auto name = arguments.text("--player")) player_ = PlayerSummary{*name};
  }

  // A file that cannot be read does not stop the others.
  void read(const std::string& file) {
    std::optional<RecordReader> reader;
    bool empty = true;
    for (;;) {
      std::optional<Record> record;
      try {
        if (!reader) reader.emplace(text_pieces(file, longest_file));
        record = reader->next();
      } catch (const Error& error) {
        return complain(Fault::bad_input, file + ": " + error.what());
      }
      if (!record) break;
      empty = false;
      add(std::move(*record), file);
    }
    if (empty) complain(Fault::bad_input, file + " holds no game: it is not a game record");
  }

  // Reviews the last batch, and returns the exit status.
  int finish() {
    review_waiting();
    if (player_ && player_->games == 0) {
      complain(Fault::bad_input, "no game has a player called " + quote(player_->name));
    } else if (player_) {
      print(as_json_ ? summary_json(*player_) : summary_text(*player_));
    }
    return status_;
  }

 private:
  void add(Record record, const std::string& file) {
    if (player_ && !player_->plays(white, record) && !player_->plays(black, record)) {
      // The tags after an error are not read, so this may be one of the player's games.
      if (record.error && record.moves.empty()) {
        complain(Fault::bad_input, file + ", " + error_message(record, *record.error));
      }
      return;
    }
    // A record without moves, or with long comments, takes memory too.
    plies_waiting_ += record.moves.size() + 1 + record.text.size() / 1024;
    records_.push_back(std::move(record));
    files_.push_back(file);
    if (plies_waiting_ >= plies_at_once) review_waiting();
  }

  void review_waiting() {
    const std::vector<Review> reviews = review_games(databases_, std::exchange(records_, {}));
    for (std::size_t i = 0; i < reviews.size(); ++i) {
      show(reviews[i], files_[i]);
      report_problems(reviews[i], files_[i]);
    }
    files_.clear();
    plies_waiting_ = 0;
  }

  void show(const Review& review, const std::string& file) {
    if (player_) return player_->add(review, file, limit_);
    if (as_json_) return print(review_json(review, limit_, file));
    if (std::exchange(shown_any_, true)) print("\n");
    print(as_record_ ? annotated_record(review, limit_) : review_table(review, limit_));
  }

  void report_problems(const Review& review, const std::string& file) {
    for (const std::string& warning : review.warnings) {
      if (said_.insert(warning).second) tell("merels: warning: " + warning + "\n");
    }
    for (const std::string& warning : review.record.warnings) {
      tell(fmt::format("merels: warning: {}, game {}: {}\n", file, review.record.number, warning));
    }
    if (review.error) {
      complain(Fault::bad_input, file + ", " + error_message(review.record, *review.error));
    } else if (!review.missing.empty() && said_.insert(review.missing).second) {
      complain(Fault::missing_table, "some values are unknown: " + review.missing);
    }
  }

  void complain(Fault fault, const std::string& message) {
    flush_output();
    tell_message("merels: " + message);
    status_ = std::max(status_, exit_status(fault));
  }

  Databases databases_;
  std::optional<int> limit_;
  bool as_json_;
  bool as_record_;
  std::optional<PlayerSummary> player_;

  std::vector<Record> records_;     // the batch that waits to be reviewed
  std::vector<std::string> files_;  // the file that each of those records came from
  std::size_t plies_waiting_ = 0;
  std::set<std::string> said_;  // messages that are given only once
  bool shown_any_ = false;
  int status_ = 0;
};

int run_analyse(const Arguments& arguments) {
  arguments.exclude("--annotate", {"--json", "--player"});
  if (!arguments.has("FILE")) {
    throw Error(Fault::bad_input, "name a file of games, or - for standard input");
  }
  Analyser analyser(arguments);
  for (const std::string& file : arguments.all("FILE")) analyser.read(file);
  return analyser.finish();
}

}  // namespace

Command analyse_subcommand() {
  return {"analyse",
          "Review game records: each move's value, and the mistakes",
          {{"FILE", "FILE...", "Records in Sanmill, PlayOK or book style; - is standard input"},
           {"--player", "NAME", "Sum up this player's mistakes"},
           {"--limit", "PLIES", "Say whether each result stands under this no-progress limit"},
           {"--annotate", "", "Print the records with comments added"},
           {"--json", "", "Print a JSON object for each game, a line each"}},
          {"merels analyse game.txt", "merels analyse season/*.txt --player Ada",
           "echo '1. d6 f4 2. d2 b4' | merels analyse - --json"},
          run_analyse};
}

}  // namespace merels
