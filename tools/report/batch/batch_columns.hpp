// Finds the position in each row of a batch file.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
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

  // Only a list has comments. Its one column is that of listed_field().
  [[nodiscard]] bool is_comment(const Cells& row) const;

  // The index of the column that position() reads a whole position from, if there is one.
  [[nodiscard]] std::optional<std::size_t> position_column() const {
    return index_of(Field::position);
  }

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
  [[nodiscard]] std::optional<std::size_t> index_of(Field field) const {
    const std::vector<std::size_t>& found = indices_[static_cast<std::size_t>(field)];
    return found.empty() ? std::nullopt : std::optional(found.front());
  }
  [[nodiscard]] bool has(Field field) const { return index_of(field).has_value(); }
  [[nodiscard]] bool by_stones() const;
  [[nodiscard]] std::string_view cell(const Cells& row, Field field, std::string& decoded) const;
  [[nodiscard]] bool fills(const Cells& row, Field field) const;
  [[nodiscard]] bool fills_stones(const Cells& row) const;
  [[nodiscard]] Position from_stones(const Rules& rules, const Cells& row) const;
  void check_no_other_start(const Rules& rules, const Cells& row) const;
  void check_no_other_hands(const Cells& row) const;

  Format format_;
  bool is_list_ = false;
  std::array<std::vector<std::size_t>, field_count> indices_;  // by Field
  std::vector<Unread> unread_;                                 // without those that hold results
};

}  // namespace merels
