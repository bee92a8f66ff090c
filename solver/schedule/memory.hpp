// Predicts the memory, disk space and time of single steps. All sizes are in bytes.
#pragma once

#include <array>
#include <cstdint>

#include "solver/planes/layout.hpp"
#include "solver/schedule/steps.hpp"

namespace merels {

class Costs {
 public:
  Costs(const Rules& rules, const std::vector<Step>& steps);

  // The memory of a finished plane.
  [[nodiscard]] std::uint64_t memory(const TableId& plane) const;

  // The most that a step holds at once, its results included and its inputs not.
  [[nodiscard]] std::uint64_t working_memory(const Step& step) const;

  // The least in which a step can run, if it decodes each input when it needs it and drops it
  // afterwards.
  [[nodiscard]] std::uint64_t least_memory(const Step& step) const;

  // The memory that is held throughout: the program, its lookup tables, the scratch space of the
  // threads and one table that waits to be written.
  [[nodiscard]] std::uint64_t fixed_memory(int threads) const;

  // The greatest least_memory() of any step.
  [[nodiscard]] std::uint64_t largest_step() const { return largest_step_; }

  // The most that an encoded table is likely to take, estimated as a twelfth of the largest step.
  [[nodiscard]] std::uint64_t largest_table() const { return largest_step_ / 12; }

  // The size of a step's tables, and of a work file, scaled from those of the standard game.
  [[nodiscard]] std::uint64_t disk(const Step& step) const;
  [[nodiscard]] std::uint64_t work_file_disk(const TableId& plane) const;

  // A rough guess, in seconds on one core of an AMD Zen 3.
  [[nodiscard]] double time(const Step& step) const;

 private:
  [[nodiscard]] std::uint64_t cells(const TableId& id) const;
  [[nodiscard]] std::uint64_t conversion_scratch(const TableId& plane) const;

  Rules rules_;
  std::array<std::array<std::uint64_t, most_stones + 1>, most_stones + 1> cells_ = {};
  std::uint64_t largest_step_ = 0;
  CellWidth widest_cell_ = CellWidth::bit;
};

}  // namespace merels
