#include "tools/report/row_printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "game/notation/notation.hpp"
#include "study/search/find/value_changes.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tools/report/label_columns.hpp"

namespace merels {
namespace {

// A thread formats this many rows at a time. The number is an estimate of when handing out the work
// costs little beside doing it.
constexpr std::size_t rows_per_task = 64;

Cells row_headings(const RowColumns& columns) {
  Cells cells = {"position", "white", "black", "turn", "white_hand", "black_hand"};
  append(cells, value_headings);
  append(cells, label_headings);
  if (columns.other) cells.emplace_back("other_value");
  return cells;
}

void append_points_cell(std::string& line, Points points) {
  std::array<char, std::size_t{3}* most_points> names = {};
  char* out = names.data();
  for (const Point point : Each(points)) {
    if (out != names.data()) *out++ = ' ';
    out = write_point_name(out, point);
  }
  *out++ = ',';
  line.append(names.data(), out - names.data());
}

// Only the FEN can begin like a formula.
void append_row(std::string& line, const CsvWriter& csv, const RowColumns& columns,
                const Labelled& row) {
  const Position& position = row.position;
  csv.append_cell(line, fen(columns.rules, position), true);
  for (const Points stones : position.stones) append_points_cell(line, stones);
  line += position.turn == white ? "white," : "black,";
  for (const int hand : position.hands) {
    append_number(line, hand);
    line += ',';
  }
  append_value_cells(line, row.value);
  append_label_cells(line, columns.rules, row);
  if (columns.other) {
    line += to_string(columns.other->value(position, Metric::outcome).outcome) + ',';
  }
  line.back() = '\n';
}

// The lines of the rows, in several pieces.
std::vector<std::string> row_lines(const CsvWriter& csv, const RowColumns& columns,
                                   std::span<const Labelled> rows) {
  std::vector<std::string> texts((rows.size() + rows_per_task - 1) / rows_per_task);
  on_all_cores()(texts.size(), [&](std::size_t task) {
    const std::span<const Labelled> rest = rows.subspan(task * rows_per_task);
    std::string text;  // Neighbours in `texts` share cache lines.
    for (const Labelled& row : rest.first(std::min(rows_per_task, rest.size()))) {
      append_row(text, csv, columns, row);
    }
    texts[task] = std::move(text);
  });
  return texts;
}

void note_left_out(const SubspaceCoverage& coverage) {
  if (coverage.left_out == 0) return;
  tell(fmt::format("Note: {} of the {} subspaces lack tables, and are left out.\n",
                   coverage.left_out, coverage.chosen));
}

void show_rows_found(ProgressMeter& meter, const RowSource& source) {
  if (!source.done()) meter.update(source.share_done(), grouped(source.found()) + " found");
}

}  // namespace

void print_rows(RowSource& source, const RowColumns& columns, const std::string& activity) {
  note_left_out(source.coverage());
  const CsvWriter csv(columns.guard, columns.rules);
  // The header waits for the first rows, so that an early failure prints nothing.
  std::string header = csv.line(row_headings(columns));
  for (ProgressMeter meter(activity); !source.done(); show_rows_found(meter, source)) {
    const std::vector<Labelled> rows =
        source.next({.report = [&](double share) { meter.update(share); }});
    if (rows.empty()) continue;
    const std::vector<std::string> texts = row_lines(csv, columns, rows);
    meter.clear();
    print(std::exchange(header, ""));
    for (const std::string& text : texts) print(text);
    flush_output();
  }
  print(header);
  flush_output();
}

void print_row_count(RowSource& source, const std::string& activity) {
  note_left_out(source.coverage());
  for (ProgressMeter meter(activity); !source.done(); show_rows_found(meter, source))
    source.count_next();
  print(std::to_string(source.found()) + "\n");
}

void print_value_changes(const Database& database, const FindQuery& query) {
  ProgressMeter meter("Comparing");
  const ValueChanges changes = count_value_changes(database, query, on_all_cores(),
                                                   [&](double share) { meter.update(share); });
  meter.clear();
  note_left_out(changes.coverage);
  print("mover_board,other_board,mover_hand,other_hand,value,other_value,count\n");
  for (const auto& [subspace, outcome, other_outcome, classes] : changes.rows) {
    print(fmt::format("{},{},{},{},{},{},{}\n", subspace.mover_board, subspace.other_board,
                      subspace.mover_hand, subspace.other_hand, to_string(outcome),
                      to_string(other_outcome), classes));
  }
}

}  // namespace merels
