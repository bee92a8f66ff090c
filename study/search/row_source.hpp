// What a search and a sample have in common: both give labelled rows, a step at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "db/query/batch.hpp"
#include "study/search/coverage.hpp"
#include "study/search/labels.hpp"

namespace merels {

// Receives the number of rows that have been found so far. Any thread may call it.
using ReportRows = std::function<void(std::size_t rows)>;

struct StepRequest {
  Labels labels = {};
  std::size_t most_rows = SIZE_MAX;  // at least 1. Fewer rows cost less, and change no result.
  ReportShare report = {};           // is told by a long step what share of all the work is done
};

// Call next() or count_next() until it is done. A step may find no rows.
class RowSource {
 public:
  RowSource() = default;
  RowSource(const RowSource&) = delete;
  RowSource& operator=(const RowSource&) = delete;
  virtual ~RowSource() = default;

  [[nodiscard]] virtual const SubspaceCoverage& coverage() const = 0;
  [[nodiscard]] virtual bool done() const = 0;
  [[nodiscard]] virtual double share_done() const = 0;

  // The rows that have been returned or counted so far.
  [[nodiscard]] virtual std::uint64_t found() const = 0;

  virtual std::vector<Labelled> next(const StepRequest& step) = 0;

  // Adds the next rows to found(), without labelling them.
  virtual void count_next() { next({.labels = {std::nullopt, false}}); }
};

}  // namespace merels
