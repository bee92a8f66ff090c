// What steps will need, worked out before they run.
#pragma once

#include <array>
#include <cstdint>

#include "solver/planes/layout.hpp"
#include "solver/schedule/steps.hpp"

namespace merels {

class Costs {
 public:
  Costs(const Rules& rules, const std::vector<Step>& steps);

  // In bytes.
  [[nodiscard]] std::uint64_t memory(const TableId& plane) const;

  // The most that a step holds at once, its results included and its inputs not.
  [[nodiscard]] std::uint64_t working_memory(const Step& step) const;

  // What does not depend on the steps: the program, its tables, scratch space and one waiting
  // write.
  [[nodiscard]] std::uint64_t fixed_memory(int threads) const;

  // The largest step with its inputs.
  [[nodiscard]] std::uint64_t largest_step() const { return largest_step_; }

  // The most that a packed table is likely to take.
  [[nodiscard]] std::uint64_t largest_table() const { return largest_step_ / 12; }

  // A rough guess from the standard game, in bytes.
  [[nodiscard]] std::uint64_t disk(const Step& step) const;
  [[nodiscard]] std::uint64_t draft_disk(const TableId& plane) const;

  // A rough guess, in seconds on one core of the machine in docs/performance.md.
  [[nodiscard]] double time(const Step& step) const;

 private:
  [[nodiscard]] std::uint64_t cells(const TableId& id) const;
  [[nodiscard]] std::uint64_t conversion_scratch(const TableId& plane) const;

  Rules rules_;
  std::array<std::array<std::uint64_t, most_stones + 1>, most_stones + 1> cells_ = {};
  std::uint64_t largest_step_ = 0;
  CellWidth deepest_ = CellWidth::bit;
};

}  // namespace merels
