#include "study/search/find/finder.hpp"

#include <algorithm>
#include <utility>

namespace merels {

Finder::Finder(Database database, FindQuery query, Loop loop)
    : database_(std::move(database)),
      query_(std::move(query)),
      loop_(loop),
      coverage_(prepare_query(database_, query_)) {
  if (query_.longest) {
    longest_.emplace(database_, query_, loop_);
  } else {
    cursor_.emplace(database_, query_, loop_);
  }
}

bool Finder::done() const {
  if (found_ == query_.limit) return true;
  return cursor_ ? cursor_->done() && unlabelled_.empty() : longest_.value().done();
}

double Finder::share_done() const {
  if (done()) return 1;
  const double before = longest_ ? longest_->share_done() : 0;
  const double searched = before + (1 - before) * (cursor_ ? cursor_->share_done() : 0);
  return std::max(searched, static_cast<double>(found_) / static_cast<double>(query_.limit));
}

std::vector<Labelled> Finder::next(const StepRequest& step) {
  if (done() || step_towards_longest()) return {};
  if (unlabelled_.empty()) {
    unlabelled_ = cursor_.value().next();
    std::reverse(unlabelled_.begin(), unlabelled_.end());
  }
  std::vector<Labelled> rows;
  const auto wanted =
      std::min<std::uint64_t>({unlabelled_.size(), query_.limit - found_, step.most_rows});
  found_ += label_step_.take(wanted, [&](std::size_t items) {
    std::vector<Position> positions(items);
    std::transform(unlabelled_.rbegin(), unlabelled_.rbegin() + static_cast<std::ptrdiff_t>(items),
                   positions.begin(), [&](const Position& match) { return as_shown(match); });
    rows = label_all(database_, positions, step.labels, loop_);
    unlabelled_.resize(unlabelled_.size() - items);
  });
  return rows;
}

void Finder::count_next() {
  if (done() || step_towards_longest()) return;
  const std::uint64_t matches = unlabelled_.size() + cursor_.value().count_next();
  unlabelled_.clear();
  found_ += std::min(matches, query_.limit - found_);
}

// Works on the longest distance if that is still wanted, and returns whether it was.
bool Finder::step_towards_longest() {
  if (cursor_) return false;
  LongestDistance& longest = longest_.value();
  longest.step();
  if (const std::optional<int> plies = longest.plies(); plies && longest.done()) {
    query_.filter.distance = {query_.filter.distance.value().metric, *plies, *plies};
    cursor_.emplace(database_, query_, loop_);
  }
  return true;
}

// While stones are in hand, the colours are those of a game that White began, as in a sample.
Position Finder::as_shown(Position position) const {
  if (query_.pattern.points() != 0)
    position = query_.pattern.image_with_pattern(database_.rules().board(), position).value();
  if (position.hands[white] > position.hands[black]) position = with_colours_exchanged(position);
  return with_possible_colours(database_.rules(), position);
}

}  // namespace merels
