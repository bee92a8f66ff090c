// The one routine behind all bulk lookups. It decodes each block that a round needs once.
//
//     ask      each row adds its questions: itself, or the positions after its moves
//     group    the questions are collected by subspace
//     read     in each table of the subspace, their slots are sorted by block (see Store::read)
//     search   the distances of its wins are a bulk lookup of their own, one ply further
//     tell     each row gets its answers, in the order of its questions
//
// All five run on the loop's threads. batch.hpp has the usual questions.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "db/query/database.hpp"
#include "system/loop.hpp"

namespace merels {

// What is to be found out about a position.
struct Asked {
  bool win : 1 = true;
  bool loss : 1 = true;
  bool dtc : 1 = false;
  bool dtw : 1 = false;
  // Where no dtc of the subspace is longer than this, its longest will do for the answer. That is
  // enough to know that a no-progress limit cannot draw the game.
  std::uint16_t harmless_dtc = 0;

  [[nodiscard]] bool has(Metric metric) const { return metric == Metric::dtc ? dtc : dtw; }
};

// A stored value in 6 bytes. An outcome that was not asked about may be given as a draw.
struct Answer {
  static constexpr std::uint16_t none = 0xFFFF;

  Outcome outcome = Outcome::draw;
  std::uint16_t dtc = none;
  std::uint16_t dtw = none;

  [[nodiscard]] std::uint16_t& plies(Metric metric) { return metric == Metric::dtc ? dtc : dtw; }

  [[nodiscard]] Value value() const {
    Value value = {outcome};
    if (dtc != none) value.dtc = dtc;
    if (dtw != none) value.dtw = dtw;
    return value;
  }
};

struct Question {
  Stones stones = {};        // the mover's first
  std::uint32_t number = 0;  // within its Questions
  Asked asked = {};
};

// The questions of some consecutive rows.
class Questions {
 public:
  struct Group {
    Subspace subspace = {};
    std::vector<Question> questions = {};
  };

  // The position must have no pending capture.
  void add(const Position& position, Asked asked) {
    const Subspace subspace = subspace_of(position);
    if (latest_ == nullptr || latest_->subspace != subspace) {
      latest_ = &groups_[subspace.number()];
      latest_->subspace = subspace;
    }
    latest_->questions.push_back({stones_by_role(position, attacker), size_++, asked});
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::unordered_map<std::size_t, Group>& groups() { return groups_; }

 private:
  std::unordered_map<std::size_t, Group> groups_;  // by Subspace::number()
  Group* latest_ = nullptr;
  std::uint32_t size_ = 0;
};

// A round holds about this many questions, which then take 0.4 to 1.3 GB. Each round of a random
// batch decodes nearly the whole database, so fewer rounds are quicker.
inline constexpr std::size_t questions_in_round = 1 << 24;

struct BulkLookup {
  std::size_t rows = 0;
  std::function<void(std::size_t row, Questions& questions)> ask = {};
  // `before` is the number of questions that the rows before this one have asked.
  std::function<void(std::size_t row, std::size_t before, std::span<const Answer> answers)> tell =
      {};
  ReportShare report = {};
  std::size_t round_size = questions_in_round;
};

void look_up(const Database& database, const BulkLookup& lookup, Loop loop);

}  // namespace merels
