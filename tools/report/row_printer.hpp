// Prints labelled positions as CSV, in the columns of `sample` and `find`.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "study/search/labels.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

// A sample or a search that is over within this many seconds shows no progress.
inline constexpr double silent_seconds = 1;

class RowPrinter {
 public:
  // With a second database, a last column gives each position's outcome there.
  RowPrinter(const Rules& rules, CsvWriter csv, std::optional<Database> other = {});

  // Prints the header if this is the first call, and then the rows.
  void print_rows(std::span<const Labelled> rows);

 private:
  [[nodiscard]] std::string header() const;
  [[nodiscard]] std::string line(const Labelled& row) const;

  Rules rules_;
  CsvWriter csv_;
  std::optional<Database> other_;
  bool begun_ = false;
};

}  // namespace merels
