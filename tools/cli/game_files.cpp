#include "tools/cli/game_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "system/io/names.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/cli/solving.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/review/record_input.hpp"

namespace merels {
namespace {

// Games are reviewed in batches of about this many plies. A larger batch decodes each block of a
// table fewer times, but takes about 2 KB of memory for each ply. The size is an estimate.
constexpr std::size_t plies_at_once = 200'000;

// "; the players are 'Ada', 'Bo' and 3 more"
std::string list_of_players(const std::map<std::string, std::string>& players) {
  constexpr std::size_t most = 12;
  std::string text;
  std::size_t listed = 0;
  for (const auto& [key, name] : players) {
    if (listed == most) return text + " and " + std::to_string(players.size() - most) + " more";
    text += (listed++ == 0 ? "; the players are " : ", ") + quote(name);
  }
  return text;
}

}  // namespace

GameFiles::GameFiles(const DatabaseOptions& where, GameInput input)
    : where_(where), databases_(where.open_with_others()), input_(std::move(input)) {}

bool GameFiles::review(const Use& use) {
  const PlayerChoice& players = input_.players;
  for (const std::string& file : input_.paths) {
    read(file, [&](Record record) {
      if (!players.includes(record, white) && !players.includes(record, black)) {
        return pass_over(record, file);
      }
      // A record without moves, or with long comments, takes memory too.
      plies_waiting_ +=
          record.moves.size() + 1 + record.variation_plies + record.text.size() / 1024;
      records_.push_back(std::move(record));
      files_.push_back(file);
      if (plies_waiting_ >= plies_at_once) review_waiting(use);
    });
  }
  review_waiting(use);
  if (games_reviewed_ == 0 && players.name && !others_.empty()) {
    complain(Fault::bad_input,
             "no game has a player called " + quote(*players.name) + list_of_players(others_));
  }
  return games_reviewed_ > 0;
}

void GameFiles::pass_over(const Record& record, const std::string& file) {
  for (const Colour colour : {white, black}) {
    const std::string name = player_name(record, colour);
    others_.emplace(name_key(name), name);
  }
  // The tags after an error are not read, so this may be one of the games that are wanted.
  if (record.error && record.moves.empty()) {
    complain(Fault::bad_input, file + ", " + error_message(record, *record.error));
  }
}

void GameFiles::read(const std::string& file, const std::function<void(Record)>& add) {
  std::optional<RecordReader> reader;
  bool empty = true;
  for (;;) {
    std::optional<Record> record;
    try {
      if (!reader) reader.emplace(records_in_file(file, input_.format));
      record = reader->next();
    } catch (const Error& error) {
      return complain(Fault::bad_input, file + ": " + with_advice(error));
    }
    if (!record) break;
    empty = false;
    add(std::move(*record));
  }
  if (empty) complain(Fault::bad_input, file + " holds no game: it is not a game record");
}

std::vector<Review> GameFiles::reviewed(std::vector<Record> records) const {
  ProgressMeter progress(
      "Games " + grouped(games_reviewed_ + 1) + " to " + grouped(games_reviewed_ + records.size()),
      ProgressMeter::Shown::on_terminal);
  return review_games(databases_, std::move(records), input_.options,
                      [&](double share) { progress.update(share); });
}

void GameFiles::review_waiting(const Use& use) {
  std::vector<Review> reviews = reviewed(std::exchange(records_, {}));
  // The reviews of an earlier batch would point into the databases that are replaced.
  while (games_reviewed_ == 0) {
    const auto lacking = std::ranges::find_if(
        reviews, [](const Review& review) { return review.missing_table.has_value(); });
    if (lacking == reviews.end() || !offer_to_solve(lacking->missing_table.value())) break;
    std::vector<Record> records;
    records.reserve(reviews.size());
    for (Review& review : reviews) records.push_back(std::move(review.record));
    databases_ = where_.open_with_others();
    reviews = reviewed(std::move(records));
  }
  games_reviewed_ += reviews.size();
  for (std::size_t i = 0; i < reviews.size(); ++i) {
    use(reviews[i], files_[i]);
    report_problems(reviews[i], files_[i]);
  }
  files_.clear();
  plies_waiting_ = 0;
}

void GameFiles::report_problems(const Review& review, const std::string& file) {
  for (const std::string& warning : review.warnings) {
    if (said_.insert(warning).second) tell("merels: warning: " + warning + "\n");
  }
  for (const std::string& warning : review.record.warnings) {
    warn_of_game(file, review.record, warning);
  }
  if (review.error) {
    complain(Fault::bad_input, file + ", " + error_message(review.record, *review.error));
  } else if (!review.missing.empty()) {
    complain_of_table(review.missing);
  }
}

void GameFiles::complain_of_table(const std::string& missing) {
  if (!said_.insert(missing).second) return;
  complain(Fault::missing_table, "some values are unknown: " + missing);
}

void GameFiles::complain(Fault fault, const std::string& message) {
  flush_output();
  tell_message("merels: " + message);
  status_ = std::max(status_, exit_status(fault));
}

void warn_of_game(const std::string& file, const Record& record, const std::string& warning) {
  tell(fmt::format("merels: warning: {}, game {}: {}\n", file, record.number, warning));
}

}  // namespace merels
