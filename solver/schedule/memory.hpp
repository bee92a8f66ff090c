// How much memory a solve needs, how much it may use, and for what. All sizes are in bytes. The
// needs are generous estimates, because a solve must keep to its limit, which
// tests/solver/peak_memory.py checks.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/schedule/steps.hpp"

namespace merels {

// The memory of a finished plane.
std::uint64_t plane_memory(const Board& board, const TableId& plane);

struct StepMemory {
  std::uint64_t working = 0;  // the most that it holds at once, with its results but not its inputs
  std::uint64_t least = 0;    // with its inputs, if it decodes each when needed and then drops it
};

StepMemory step_memory(const Rules& rules, const Step& step);

// What a solve does with the memory beyond that which it holds throughout.
struct MemoryShares {
  std::uint64_t planes = 0;  // of running steps and of the cache; enough for any one step
  // The part of `planes` that stays unused unless a step cannot run without it. It is for a step's
  // encoded blocks, so the page pool does not keep it, and each use faults its pages in again.
  std::uint64_t headroom = 0;
  std::uint64_t backlog = 0;  // for tables that wait to be written
};

class SolveMemory {
 public:
  // `reachable` are the tables of reachable positions that are made before the steps.
  SolveMemory(const Rules& rules, const std::vector<Step>& steps, int threads,
              const std::set<TableId>& reachable = {});

  // The least in which the steps can run.
  [[nodiscard]] std::uint64_t needed() const { return fixed_ + largest_step_; }

  // The greatest StepMemory::least of any step.
  [[nodiscard]] std::uint64_t largest_step() const { return largest_step_; }

  // The most that the solve uses by default on a machine with `free` bytes.
  [[nodiscard]] std::uint64_t default_limit(std::uint64_t free) const;

  // Divides a limit, which must be at least needed().
  [[nodiscard]] MemoryShares shares_of(std::uint64_t limit) const;

 private:
  // The most that an encoded table is likely to take.
  [[nodiscard]] std::uint64_t largest_table() const { return largest_step_ / 12; }

  bool has_bytes_ = false;
  std::uint64_t largest_step_ = 0;
  std::uint64_t fixed_ = 0;  // what is held throughout
};

// The default limit where memory is not plentiful, for a solve that needs at least `needed`.
std::uint64_t modest_memory(std::uint64_t needed);

// The limit that the user has `chosen`, or else the default, as far as this machine has it. Throws
// Error if that is less than the solve needs.
std::uint64_t memory_limit_here(const SolveMemory& memory, std::optional<std::uint64_t> chosen);

}  // namespace merels
