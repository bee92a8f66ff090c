// Collects the rows of a batch and answers many together, since lookups that are made at once share
// the blocks that they decode. Parsing, looking up and formatting each run on all cores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "study/search/labels.hpp"
#include "system/error.hpp"
#include "system/io/csv.hpp"
#include "system/io/progress.hpp"
#include "tools/report/batch/batch.hpp"
#include "tools/report/batch/batch_columns.hpp"

namespace merels {

// The headings of the columns that the answers add.
Cells added_headings(const BatchOptions& options);

// Counts the rows that could not be answered.
class Failures {
 public:
  void add(std::size_t line, Fault fault, const std::string& reason);
  void add(const Failures& later);

  // Tells the user of them, and returns the exit status.
  [[nodiscard]] int report() const;

 private:
  long long rows_ = 0;
  std::string first_;
  int status_ = 0;
};

// The rows that have been read and not yet answered.
class BatchWindow {
 public:
  // `share_read` says how much of the input has been read, for showing progress.
  BatchWindow(const Database& database, const Cells& header, char separator,
              const BatchOptions& options, std::function<double()> share_read);

  // Adds a row, and answers all rows if the window is then full. Blank rows and comments are
  // dropped.
  void add(const RowText& row);

  // Prints the rows with their answers, in order, and empties the window.
  void answer_all();

  [[nodiscard]] const Failures& failures() const { return failures_; }

 private:
  // Where a row that is not yet parsed lies in new_text_.
  struct NewRow {
    std::size_t line = 0;
    std::size_t begin = 0;
    std::size_t size = 0;
  };

  struct Row {
    std::uint32_t text_size = 0;
    std::uint16_t line = 0;  // counted from the chunk's first line
    bool failed = false;     // It has the chunk's next error, and not the next of positions_.
  };

  // Consecutive rows, which one thread parses and one thread formats.
  struct Chunk {
    std::vector<Row> rows = {};
    std::string text = {};  // the rows' cells as CSV, each with a comma after it
    std::vector<std::string> errors = {};
    std::size_t first_line = 0;
    std::size_t first_position = 0;
  };

  // Gives the answer for an index into positions_.
  using Answers = std::function<Labelled(std::size_t)>;

  void parse_new_rows();
  [[nodiscard]] Chunk parse(std::span<const NewRow> rows, std::vector<Position>& positions) const;
  [[nodiscard]] Answers look_up();
  void print_chunks(const Answers& answers);
  void append_answered(std::string& output, const Chunk& chunk, const Answers& answers,
                       Failures& failures) const;

  const Database* database_;
  Columns columns_;
  std::size_t width_;
  char separator_;
  BatchOptions options_;
  std::function<double()> share_read_;
  std::size_t most_bytes_;

  std::vector<NewRow> new_rows_;
  std::string new_text_;
  std::size_t new_bytes_ = 0;
  std::vector<std::vector<Chunk>> chunks_;  // Those that were parsed at once are printed at once.
  std::vector<Position> positions_;
  std::size_t bytes_ = 0;  // what the parsed rows will take while they are answered

  Failures failures_;
  std::optional<ProgressMeter> reading_;  // from the first row of a window until it is answered
};

}  // namespace merels
