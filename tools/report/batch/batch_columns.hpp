// Finds the position in each row of a batch file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/notation/format.hpp"
#include "game/position.hpp"
#include "system/io/csv.hpp"
#include "tools/report/batch/headings.hpp"

namespace merels {

// What the lines of a file without a header hold: moves if the format has no positions.
Field listed_field(Format format);

// What a line would be in such a file. A blank line counts as a comment.
enum class ListLine : std::uint8_t { item, comment, other };
ListLine list_line(std::string_view line, Format format);

class Columns {
 public:
  explicit Columns(const Cells& header, Format format = Format::any);

  // Whether the header has enough columns to describe a position.
  [[nodiscard]] bool give_positions() const;

  // Whether the only column is that of listed_field(), so that lines may be comments.
  [[nodiscard]] bool is_list() const { return is_list_; }

  // The index of the column that position() reads a whole position from, if there is one.
  [[nodiscard]] std::optional<std::size_t> position_column() const;

  // Throws unless it is clear which columns are meant.
  void check(const std::string& file) const;

  // The headings that look as if they gave a part of the position, but are not read.
  [[nodiscard]] std::vector<std::string> misleading_headings() const;

  // The row's position. Throws if the row is faulty, or if it would default to the start position
  // or to empty hands although an unread column seems to say otherwise.
  [[nodiscard]] Position position(const Rules& rules, const Cells& row) const;

  // Whether the row fills in a position, and has no fault.
  [[nodiscard]] bool is_sound_row(const Rules& rules, const Cells& row) const;

 private:
  // A column that is only copied to the output, and what its heading suggests.
  struct Unread {
    std::size_t index = 0;
    std::string heading;
    Hints hints;
  };

  void find_fields(const std::vector<std::string>& headings);
  [[nodiscard]] bool has(Field field) const { return indices_.contains(field); }
  [[nodiscard]] bool by_stones() const;
  [[nodiscard]] std::string cell(const Cells& row, Field field) const;
  [[nodiscard]] bool fills_stones(const Cells& row) const;
  [[nodiscard]] Position from_stones(const Rules& rules, const Cells& row) const;
  void check_no_other_start(const Rules& rules, const Cells& row) const;
  void check_no_other_hands(const Cells& row) const;

  Format format_;
  bool is_list_ = false;
  std::multimap<Field, std::size_t> indices_;
  std::vector<Unread> unread_;  // without those that hold results
};

}  // namespace merels
