#include "tools/report/row_printer.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "game/notation/notation.hpp"
#include "system/io/output.hpp"
#include "system/text.hpp"
#include "tools/report/label_columns.hpp"

namespace merels {
namespace {

// A thread formats this many rows at a time. The number is an estimate of when handing out the work
// costs little beside doing it.
constexpr std::size_t rows_per_task = 64;

std::string spaced_points(Points points) {
  std::string list;
  for (const Point point : Each(points)) {
    if (!list.empty()) list += ' ';
    list += point_name(point);
  }
  return list;
}

}  // namespace

RowPrinter::RowPrinter(const Rules& rules, CsvWriter csv, std::optional<Database> other)
    : rules_(rules), csv_(csv), other_(std::move(other)) {}

void RowPrinter::print_rows(std::span<const Labelled> rows) {
  std::vector<std::string> texts((rows.size() + rows_per_task - 1) / rows_per_task);
  on_all_cores(texts.size(), [&](std::size_t task) {
    const std::span<const Labelled> rest = rows.subspan(task * rows_per_task);
    for (const Labelled& row : rest.first(std::min(rows_per_task, rest.size()))) {
      texts[task] += line(row);
    }
  });
  if (!std::exchange(begun_, true)) print(header());
  for (const std::string& text : texts) print(text);
  flush_output();
}

std::string RowPrinter::header() const {
  Cells cells = {"position", "white", "black", "turn", "white_hand", "black_hand"};
  append(cells, value_headings);
  append(cells, label_headings);
  if (other_) cells.emplace_back("other_value");
  return csv_.line(cells);
}

std::string RowPrinter::line(const Labelled& row) const {
  const Position& position = row.position;
  Cells cells = {fen(rules_, position),
                 spaced_points(position.stones[white]),
                 spaced_points(position.stones[black]),
                 lower_case(colour_name(position.turn)),
                 std::to_string(position.hands[white]),
                 std::to_string(position.hands[black])};
  append(cells, value_cells(row.value));
  append(cells, label_cells(rules_, row));
  if (other_) cells.push_back(to_string(other_->value(position, Metric::outcome).outcome));
  return csv_.line(cells, 0);
}

}  // namespace merels
