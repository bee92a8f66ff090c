#include "study/search/find/match_cursor.hpp"

#include <algorithm>
#include <utility>

namespace merels {

MatchCursor::MatchCursor(Database database, FindQuery query, Loop loop)
    : database_(std::move(database)),
      query_(std::move(query)),
      loop_(loop),
      plans_(plan_scans(database_, query_)),
      shares_(1) {
  for (const ScanPlan& plan : plans_) {
    shares_.push_back(shares_.back() + static_cast<double>(position_count(database_.rules().board(),
                                                                          plan.order.subspace)));
  }
  const double all = std::max(shares_.back(), 1.0);
  for (double& share : shares_) share /= all;
}

double MatchCursor::share_done() const {
  if (!scan_) return done() ? 1 : shares_[plan_];
  std::size_t blocks = blocks_scanned_;
  if (!blocks_.empty()) blocks = blocks_.front().block();
  if (!slots_.empty()) blocks = slots_.front() / TableScan::block_size;
  const double within = static_cast<double>(parts_prepared_ + blocks) /
                        static_cast<double>(scan_->parts_to_prepare() + scan_->block_count());
  return shares_[plan_] + within * (shares_[plan_ + 1] - shares_[plan_]);
}

std::vector<Position> MatchCursor::next() {
  if (has_candidates()) return test_candidates();
  if (!done()) advance_scan();
  return {};
}

std::uint64_t MatchCursor::count_next() {
  if (done()) return 0;
  if (const std::optional<std::uint64_t> known = plans_[plan_].known_count; known && !scan_) {
    finish_plan();
    return *known;
  }
  if (!has_candidates() || !scan_.value().is_exact()) return next().size();
  std::vector<std::size_t> counts(blocks_.size());
  loop_(counts.size(), [&](std::size_t i) { counts[i] = count_marks(blocks_[i].bits); });
  std::uint64_t total = slots_.size();
  for (const std::size_t in_block : counts) total += in_block;
  slots_.clear();
  blocks_.clear();
  return total;
}

void MatchCursor::advance_scan() {
  SubspaceScan& scan = scan_ ? *scan_ : scan_.emplace(database_, query_, plans_[plan_]);
  if (const std::size_t parts = scan.parts_to_prepare() - parts_prepared_; parts > 0) {
    parts_prepared_ += block_step_.take(parts, [&](std::size_t items) {
      loop_(items, [&](std::size_t i) { scan.prepare(parts_prepared_ + i); });
    });
  } else if (const std::size_t blocks = scan.block_count() - blocks_scanned_; blocks > 0) {
    blocks_scanned_ += block_step_.take(blocks, [&](std::size_t items) {
      std::deque<SlotSet> found(items);
      loop_(items, [&](std::size_t i) { found[i] = scan.candidates(blocks_scanned_ + i); });
      std::erase_if(found, [](const SlotSet& block) { return block.bits.empty(); });
      blocks_ = std::move(found);
    });
  } else {
    finish_plan();
  }
}

std::vector<Position> MatchCursor::test_candidates() {
  for (; slots_.size() < slot_step_.size() && !blocks_.empty(); blocks_.pop_front()) {
    blocks_.front().append_to(slots_);
  }
  std::vector<Position> matches;
  const std::size_t tested = slot_step_.take(slots_.size(), [&](std::size_t items) {
    matches = scan_.value().matches(std::span(slots_).first(items), loop_);
  });
  slots_.erase(slots_.begin(), slots_.begin() + static_cast<std::ptrdiff_t>(tested));
  return matches;
}

void MatchCursor::finish_plan() {
  ++plan_;
  scan_.reset();
  parts_prepared_ = 0;
  blocks_scanned_ = 0;
  block_step_.reset();
  slot_step_.reset();
}

}  // namespace merels
