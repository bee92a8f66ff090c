#include "tools/report/batch/batch_window.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "db/query/batch.hpp"
#include "study/play/draw_check.hpp"
#include "system/io/output.hpp"
#include "system/machine/limits.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/label_columns.hpp"

namespace merels {
namespace {

// Each window of random rows decodes nearly the whole database, so a larger one saves time. This
// size holds ten million FENs, and keeps the process under 2 GB.
constexpr std::uint64_t largest_window = std::uint64_t{1536} << 20;

// What a row takes beside its text: its Row, Position, Value and sort key, and with --labels its
// list of moves, whose size is an estimate.
constexpr std::size_t bytes_per_row(bool labels) { return labels ? 1024 : 96; }

// Larger units of work start the threads less often, and smaller ones stay in the processor's
// cache. All three sizes are estimates.
constexpr std::size_t rows_per_chunk = 512;
constexpr std::size_t bytes_parsed_at_once = 4 << 20;
constexpr std::size_t chunks_printed_at_once = 64;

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

Cells added_cells(DrawCheck& check, const Labelled& row, const BatchOptions& options) {
  Cells cells = value_cells(row.value);
  if (options.limit) {
    // A search for each row would take too long, but a pending capture has no value without one.
    const int lookahead = row.position.pending_captures > 0 ? least_lookahead : no_lookahead;
    const std::optional<bool> in_time =
        check.check({&row.position, 1}, row.value, lookahead).decided_and_stands();
    cells.push_back(in_time ? fmt::to_string(*in_time) : "");
  }
  if (options.labels) append(cells, label_cells(check.database().rules(), row));
  cells.emplace_back();
  return cells;
}

}  // namespace

Cells added_headings(const BatchOptions& options) {
  Cells headings;
  append(headings, value_headings);
  if (options.limit) headings.emplace_back("within_limit");
  if (options.labels) append(headings, label_headings);
  headings.emplace_back("error");
  return headings;
}

void Failures::add(std::size_t line, Fault fault, const std::string& reason) {
  if (rows_++ == 0) first_ = fmt::format("line {}: {}", line, reason);
  status_ = std::max(status_, exit_status(fault));
}

void Failures::add(const Failures& later) {
  if (rows_ == 0) first_ = later.first_;
  rows_ += later.rows_;
  status_ = std::max(status_, later.status_);
}

int Failures::report() const {
  if (rows_ > 0) {
    tell(fmt::format("merels: {} no answer; the first is {}\n",
                     counted(rows_, "row has", "rows have"), first_));
  }
  return status_;
}

BatchWindow::BatchWindow(const Database& database, const Cells& header, const BatchOptions& options,
                         std::function<double()> share_read)
    : database_(&database),
      columns_(header, options.format),
      width_(header.size()),
      options_(options),
      share_read_(std::move(share_read)),
      // The block cache, the threads and other programs need room too. The share is an estimate.
      most_bytes_(std::min(largest_window, free_memory() / 3)) {}

void BatchWindow::add(CsvRow row) {
  new_bytes_ += sizeof row + std::max(width_, row.cells.size()) * sizeof(std::string);
  for (const std::string& cell : row.cells) new_bytes_ += cell.size();
  new_rows_.push_back(std::move(row));
  if (new_bytes_ < std::min(bytes_parsed_at_once, most_bytes_ / 16)) return;

  parse_new_rows();
  // Rows with errors gain nothing by waiting, unless a row before them waits.
  if (bytes_ > most_bytes_ || positions_.empty()) {
    answer_all();
  } else {
    const double share_full = static_cast<double>(bytes_) / static_cast<double>(most_bytes_);
    if (!reading_) reading_.emplace("Reading rows", ProgressMeter::Shown::on_terminal);
    reading_->update(std::max(share_full, share_read_()));
  }
}

void BatchWindow::answer_all() {
  parse_new_rows();
  reading_.reset();
  const Answers answers = look_up();
  print_chunks(answers);
  flush_output();
  chunks_.clear();
  positions_.clear();
  bytes_ = 0;
}

void BatchWindow::parse_new_rows() {
  std::vector<Chunk> chunks((new_rows_.size() + rows_per_chunk - 1) / rows_per_chunk);
  std::vector<std::vector<Position>> positions(chunks.size());
  on_all_cores()(chunks.size(), [&](std::size_t i) {
    // Neighbours in the lists share cache lines, so each thread fills variables of its own.
    Chunk chunk;
    std::vector<Position> found;
    const std::size_t end = std::min((i + 1) * rows_per_chunk, new_rows_.size());
    for (std::size_t row = i * rows_per_chunk; row < end; ++row) {
      parse(std::move(new_rows_[row]), chunk, found);
    }
    chunk.text.shrink_to_fit();
    chunks[i] = std::move(chunk);
    positions[i] = std::move(found);
  });
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    bytes_ += chunks[i].text.size() + chunks[i].rows.size() * bytes_per_row(options_.labels);
    chunks[i].first_position = positions_.size();
    positions_.insert(positions_.end(), positions[i].begin(), positions[i].end());
    chunks_.push_back(std::move(chunks[i]));
  }
  new_rows_.clear();
  new_bytes_ = 0;
}

void BatchWindow::parse(CsvRow row, Chunk& chunk, std::vector<Position>& positions) const {
  fit_to_header(row, width_);
  try {
    if (row.problem.empty()) positions.push_back(columns_.position(database_->rules(), row.cells));
  } catch (const Error& error) {
    row.problem = with_advice(error);
  }
  row.cells.resize(width_);
  std::string text =
      options_.csv.line(row.cells, row.problem.empty() ? columns_.position_column() : std::nullopt);
  text.back() = ',';
  chunk.text += text;
  chunk.text += row.problem;
  chunk.rows.push_back({row.line, static_cast<std::uint32_t>(text.size()),
                        static_cast<std::uint32_t>(row.problem.size())});
}

BatchWindow::Answers BatchWindow::look_up() {
  ProgressMeter meter(fmt::format("Looking up {} rows", grouped(positions_.size())),
                      ProgressMeter::Shown::on_terminal);
  const ReportShare report = [&](double share) { meter.update(share); };
  if (options_.labels) {
    return [rows = label(*database_, positions_, {}, on_all_cores(), report)](std::size_t i) {
      return rows[i];
    };
  }
  return [this, values = try_values(*database_, positions_, Metric::dtw, on_all_cores(), report)](
             std::size_t i) {
    return Labelled{positions_[i], values[i]};
  };
}

void BatchWindow::print_chunks(const Answers& answers) {
  for (std::size_t first = 0; first < chunks_.size(); first += chunks_printed_at_once) {
    std::vector<std::string> texts(std::min(chunks_printed_at_once, chunks_.size() - first));
    std::vector<Failures> failures(texts.size());
    on_all_cores()(texts.size(), [&](std::size_t i) {
      texts[i] = answered(chunks_[first + i], answers, failures[i]);
    });
    for (std::size_t i = 0; i < texts.size(); ++i) {
      print(texts[i]);
      failures_.add(failures[i]);
    }
  }
}

// The chunk's lines of output.
std::string BatchWindow::answered(const Chunk& chunk, const Answers& answers,
                                  Failures& failures) const {
  std::string output;
  const auto add_failure = [&](const Row& row, Fault fault, const std::string& reason) {
    failures.add(row.line, fault, reason);
    Cells cells(added_headings(options_).size());
    cells.back() = reason;
    output += options_.csv.line(cells);
  };
  DrawCheck check(*database_, {.limit = options_.limit.value_or(0)});
  std::string_view text = chunk.text;
  std::size_t next = chunk.first_position;
  for (const Row& row : chunk.rows) {
    output += text.substr(0, row.text_size);
    if (row.error_size > 0) {
      add_failure(row, Fault::bad_input, std::string(text.substr(row.text_size, row.error_size)));
    } else if (const Labelled answer = answers(next++); answer.value.outcome == Outcome::unknown) {
      add_failure(row, Fault::missing_table,
                  with_advice(database_->missing_table(answer.position)));
    } else {
      output += options_.csv.line(added_cells(check, answer, options_));
    }
    text.remove_prefix(row.text_size + row.error_size);
  }
  return output;
}

}  // namespace merels
