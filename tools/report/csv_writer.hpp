// Writes CSV as RFC 4180 defines it, but with LF line endings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.hpp"
#include "system/io/csv.hpp"
#include "system/named_values.hpp"

namespace merels {

// Every command that writes CSV takes these two.
Option spreadsheet_option();
Option raw_option();

// Puts an apostrophe before text that a spreadsheet could take for a formula: "=1+1" becomes
// "'=1+1", and "x; =1+1" becomes "x;' =1+1". Numbers and valid positions stay as they are, so that
// programs can read them. --spreadsheet guards the positions too, and --raw guards nothing.
class CsvWriter {
 public:
  CsvWriter() = default;

  // Positions are valid if they are so under these rules.
  CsvWriter(const Arguments& arguments, const Rules& rules);

  [[nodiscard]] bool is_raw() const { return guard_ == Guard::nothing; }

  // Joins the cells with commas and adds a line ending. `position` is the index of a cell that is
  // known to hold a valid position, which saves reading it again.
  [[nodiscard]] std::string line(const Cells& cells,
                                 std::optional<std::size_t> position = {}) const;

 private:
  enum class Guard : std::uint8_t { nothing, text, text_and_positions };

  [[nodiscard]] bool may_stay(std::string_view cell, bool is_position) const;

  Guard guard_ = Guard::text;
  Rules rules_;
};

}  // namespace merels
