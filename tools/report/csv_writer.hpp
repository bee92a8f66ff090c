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

namespace merels {

// What is kept from being taken for a formula. A FEN can begin with @, but programs must read it.
enum class CsvGuard : std::uint8_t { nothing, text, text_and_positions };

// Puts an apostrophe before text that a spreadsheet could take for a formula: "=1+1" becomes
// "'=1+1", and "x; =1+1" becomes "x;' =1+1". Numbers stay as they are.
class CsvWriter {
 public:
  CsvWriter() = default;

  // Positions are valid if they are so under these rules.
  CsvWriter(CsvGuard guard, const Rules& rules) : guard_(guard), rules_(rules) {}

  [[nodiscard]] bool is_raw() const { return guard_ == CsvGuard::nothing; }

  // Joins the cells with commas and adds a line ending. `position` is the index of a cell that is
  // known to hold a valid position, which saves reading it again.
  [[nodiscard]] std::string line(const Cells& cells,
                                 std::optional<std::size_t> position = {}) const;

  // These append cells to an unfinished line, each with a comma after it.
  void append_cells(std::string& line, const Cells& cells,
                    std::optional<std::size_t> position) const;
  void append_cell(std::string& line, std::string_view cell, bool is_position) const;

 private:
  [[nodiscard]] bool may_stay(std::string_view cell, bool is_position) const;

  CsvGuard guard_ = CsvGuard::text;
  Rules rules_;
};

}  // namespace merels
