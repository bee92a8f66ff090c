// Answers a CSV file or a list of positions, for `probe --batch`.
#pragma once

#include <optional>
#include <string>

#include "db/query/database.hpp"
#include "game/notation/format.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

struct BatchOptions {
  std::optional<int> limit = {};  // adds whether the result stands under this no-progress limit
  bool labels = false;            // adds the moves that keep the value, and the symmetry key
  CsvWriter csv = {};
  Format format = Format::any;  // of the positions or the moves
};

// Prints each row of a CSV file with its position's value added, and returns the exit status.
int probe_batch(const Database& database, const std::string& path, const BatchOptions& options);

}  // namespace merels
