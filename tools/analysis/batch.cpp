#include "tools/analysis/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "db/query/batch.hpp"
#include "db/system/limits.hpp"
#include "game/text.hpp"
#include "tools/analysis/batch_columns.hpp"
#include "tools/analysis/label_columns.hpp"
#include "tools/analysis/verdict.hpp"
#include "tools/io/advice.hpp"
#include "tools/io/arguments.hpp"
#include "tools/io/csv.hpp"
#include "tools/io/output.hpp"

namespace merels {
namespace {

// Joins any cells beyond the width of the header to the last one, so that the added columns line
// up.
void fit_to_header(CsvRow& row, std::size_t width) {
  while (row.cells.size() > width && trimmed(row.cells.back()).empty()) row.cells.pop_back();
  if (row.cells.size() <= width) return;
  if (row.problem.empty()) {
    row.problem =
        fmt::format("the row has {} cells and the header {}; put text with a separator in quotes",
                    row.cells.size(), width);
  }
  for (std::size_t i = width; i < row.cells.size(); ++i) row.cells[width - 1] += "," + row.cells[i];
  row.cells.resize(width);
}

Cells added_headings(const BatchOptions& options) {
  Cells headings;
  append(headings, value_headings);
  if (options.limit) headings.emplace_back("within_limit");
  if (options.labels) append(headings, label_headings);
  headings.emplace_back("error");
  return headings;
}

Cells added_cells(const Rules& rules, const Labelled& row, const BatchOptions& options) {
  Cells cells = value_cells(row.value);
  if (options.limit) {
    const std::optional<bool> in_time = stands(row.position, row.value, *options.limit);
    cells.push_back(in_time ? fmt::to_string(*in_time) : "");
  }
  if (options.labels) append(cells, label_cells(rules, row));
  cells.emplace_back();
  return cells;
}

// Counts the rows that could not be answered.
class Failures {
 public:
  void add(std::size_t line, Fault fault, const std::string& reason) {
    if (rows_++ == 0) first_ = fmt::format("line {}: {}", line, reason);
    status_ = std::max(status_, exit_status(fault));
  }

  [[nodiscard]] int report() const {
    if (rows_ > 0) {
      tell(fmt::format("merels: {} no answer; the first is {}\n",
                       counted(rows_, "row has", "rows have"), first_));
    }
    return status_;
  }

 private:
  long long rows_ = 0;
  std::string first_;
  int status_ = 0;
};

Cells read_header(CsvReader& reader, const Rules& rules) {
  const std::optional<Cells> header =
      reader.find_header([](const Cells& cells) { return Columns(cells).give_positions(); },
                         [&](const Cells& above, const Cells& row) {
                           return Columns(above).is_sound_row(rules, row);
                         });
  if (!header) {
    refuse(reader.name() +
           " has no header that names a position column, a moves column, or "
           "white,black,turn,white_hand,black_hand");
  }
  return *header;
}

void warn_of_unread(const Columns& columns, const std::string& file) {
  const std::vector<std::string> headings = columns.misleading_headings();
  if (headings.empty()) return;
  tell(
      fmt::format("merels: warning: {}: ignored the {} {}; a row is read from position or from "
                  "white,black,turn,white_hand,black_hand, and then from moves\n",
                  file, headings.size() == 1 ? "column" : "columns", fmt::join(headings, ", ")));
}

// Collects rows and answers them together, since many lookups at once share the blocks that they
// read.
class WaitingRows {
 public:
  WaitingRows(const Database& database, const BatchOptions& options)
      : database_(&database), options_(options) {}

  void add(const CsvRow& row, const Position& position) {
    positions_.push_back(position);
    add(row, "");
  }

  void add(const CsvRow& row, const std::string& error) {
    // Rows with errors gain nothing by waiting, unless a row before them waits.
    const std::size_t most_bytes = positions_.empty() ? std::size_t{1} << 20 : most_bytes_;
    constexpr std::size_t bookkeeping = 192;  // an estimate of a row's other bytes
    std::string text = options_.csv.line(row.cells);
    text.back() = ',';
    bytes_ += text.capacity() + error.size() + bookkeeping;
    rows_.push_back({std::move(text), row.line, error});
    if (bytes_ > most_bytes) answer_all();
  }

  void answer_all() {
    const std::vector<Labelled> answers = look_up();
    std::size_t next = 0;
    for (const Row& row : rows_) {
      print(row.text);
      if (!row.error.empty()) {
        print_failure(row, Fault::bad_input, row.error);
      } else if (const std::size_t i = next++; answers[i].value.outcome == Outcome::unknown) {
        print_failure(row, Fault::missing_table,
                      with_advice(database_->missing_table(positions_[i])));
      } else {
        print(options_.csv.line(added_cells(database_->rules(), answers[i], options_)));
      }
    }
    flush_output();
    rows_.clear();
    positions_.clear();
    bytes_ = 0;
  }

  [[nodiscard]] const Failures& failures() const { return failures_; }

 private:
  struct Row {
    std::string text;  // the input's cells, and a comma
    std::size_t line = 0;
    std::string error;  // if empty, the row has the next entry of positions_
  };

  [[nodiscard]] std::vector<Labelled> look_up() const {
    if (options_.labels) return label(*database_, positions_);
    const std::vector<Value> values = try_values(*database_, positions_);
    std::vector<Labelled> answers(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) answers[i] = {positions_[i], values[i]};
    return answers;
  }

  void print_failure(const Row& row, Fault fault, const std::string& reason) {
    failures_.add(row.line, fault, reason);
    Cells cells(added_headings(options_).size());
    cells.back() = reason;
    print(options_.csv.line(cells));
  }

  const Database* database_;
  BatchOptions options_;
  std::vector<Row> rows_;
  std::vector<Position> positions_;
  std::size_t bytes_ = 0;
  // More waiting rows share more blocks, but take more memory. The limit is an estimate.
  std::size_t most_bytes_ = std::min<std::uint64_t>(96 << 20, free_address_space() / 8);
  Failures failures_;
};

}  // namespace

int probe_batch(const Database& database, const std::string& path, const BatchOptions& options) {
  WaitingRows waiting(database, options);
  CsvReader reader(path, [&] { waiting.answer_all(); });
  Cells header = read_header(reader, database.rules());
  const Columns columns(header);
  columns.check(reader.name());
  warn_of_unread(columns, reader.name());
  const std::size_t width = header.size();
  append(header, added_headings(options));
  print(options.csv.line(header));

  while (std::optional<CsvRow> row = reader.next()) {
    fit_to_header(*row, width);
    std::optional<Position> position;
    try {
      if (row->problem.empty()) position = columns.position(database.rules(), row->cells);
    } catch (const Error& error) {
      row->problem = with_advice(error);
    }
    row->cells.resize(width);
    if (position) {
      waiting.add(*row, *position);
    } else {
      waiting.add(*row, row->problem);
    }
  }
  waiting.answer_all();
  return waiting.failures().report();
}

}  // namespace merels
