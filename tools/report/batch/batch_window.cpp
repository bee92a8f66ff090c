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
// size holds ten million FENs, and keeps the process under 2 GB. Labelling needs 600 MB of that for
// itself. More threads work on more rows at once, and mind a second pass less.
std::uint64_t largest_window(bool labels) {
  return std::uint64_t{(labels ? 1100U : 1700U) - (team_size(0) > 2 ? 300 : 0)} << 20;
}

// What a row takes beside its text: its Row, Position and Value, and 60 bytes during the lookup.
// With --labels it has a list of moves, whose size is an estimate.
constexpr std::size_t bytes_per_row(bool labels) {
  return labels ? 1024 : 8 + sizeof(Position) + sizeof(Value) + 60;
}

// Larger units of work start the threads less often, and smaller ones stay in the processor's
// cache. Both sizes are estimates.
constexpr std::size_t rows_per_chunk = 512;
constexpr std::size_t bytes_parsed_at_once = 4 << 20;
static_assert(rows_per_chunk * most_lines_in_row <= UINT16_MAX, "Row::line must not overflow");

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

void append_answer(std::string& line, DrawCheck& check, const Labelled& row,
                   const BatchOptions& options) {
  append_value_cells(line, row.value);
  if (options.limit) {
    // A search for each row would take too long, but a pending capture has no value without one.
    const int lookahead = row.position.pending_captures > 0 ? least_lookahead : no_lookahead;
    const std::optional<bool> in_time =
        check.check({&row.position, 1}, row.value, lookahead).decided_and_stands();
    if (in_time) line += *in_time ? "true" : "false";
    line += ',';
  }
  if (options.labels) append_label_cells(line, check.database().rules(), row);
  line += '\n';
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

BatchWindow::BatchWindow(const Database& database, const Cells& header, char separator,
                         const BatchOptions& options, std::function<double()> share_read)
    : database_(&database),
      columns_(header, options.format),
      width_(header.size()),
      separator_(separator),
      options_(options),
      share_read_(std::move(share_read)),
      // The block cache, the threads and other programs need room too. The share is an estimate.
      most_bytes_(std::min(largest_window(options.labels), free_memory() / 3)) {}

void BatchWindow::add(const RowText& row) {
  new_rows_.push_back({row.line, new_text_.size(), row.text.size()});
  new_text_ += row.text;
  new_bytes_ += row.text.size() + width_ + bytes_per_row(false);
  if (new_bytes_ < std::min(bytes_parsed_at_once, most_bytes_ / 16)) return;

  parse_new_rows();
  // Rows with errors gain nothing by waiting, unless a row before them waits.
  if (bytes_ > most_bytes_ || positions_.empty()) {
    answer_all();
  } else {
    // A list that grew by doubling would be copied, and its pages be cleared, several times.
    positions_.reserve(most_bytes_ / bytes_per_row(options_.labels));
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
  std::vector<Chunk>& chunks =
      chunks_.emplace_back((new_rows_.size() + rows_per_chunk - 1) / rows_per_chunk);
  std::vector<std::vector<Position>> positions(chunks.size());
  on_all_cores()(chunks.size(), [&](std::size_t i) {
    const std::span<const NewRow> rest = std::span(new_rows_).subspan(i * rows_per_chunk);
    // Neighbours in the lists share cache lines, so each thread fills variables of its own.
    std::vector<Position> found;
    chunks[i] = parse(rest.first(std::min(rows_per_chunk, rest.size())), found);
    positions[i] = std::move(found);
  });
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    bytes_ += sizeof(Chunk) + chunks[i].text.size() +
              chunks[i].rows.size() * bytes_per_row(options_.labels);
    for (const std::string& error : chunks[i].errors) bytes_ += error.size();
    chunks[i].first_position = positions_.size();
    positions_.insert(positions_.end(), positions[i].begin(), positions[i].end());
  }
  new_rows_.clear();
  new_text_.clear();
  new_bytes_ = 0;
}

BatchWindow::Chunk BatchWindow::parse(std::span<const NewRow> rows,
                                      std::vector<Position>& positions) const {
  Chunk chunk = {.first_line = rows.front().line};
  // Most rows come back as they were, with a comma added.
  chunk.text.reserve(rows.back().begin + rows.back().size - rows.front().begin + rows.size());
  chunk.rows.reserve(rows.size());
  positions.reserve(rows.size());
  CsvRow row;
  for (const NewRow& given : rows) {
    row.read(std::string_view(new_text_).substr(given.begin, given.size), separator_);
    if (row.blank || columns_.is_comment(row.cells)) continue;
    fit_to_header(row, width_);
    try {
      if (row.problem.empty())
        positions.push_back(columns_.position(database_->rules(), row.cells));
    } catch (const Error& error) {
      row.problem = with_advice(error);
    }
    const bool failed = !row.problem.empty();
    if (failed) chunk.errors.push_back(row.problem);
    row.cells.resize(width_);
    const std::size_t begin = chunk.text.size();
    options_.csv.append_cells(chunk.text, row.cells,
                              failed ? std::nullopt : columns_.position_column());
    chunk.rows.push_back({static_cast<std::uint32_t>(chunk.text.size() - begin),
                          static_cast<std::uint16_t>(given.line - chunk.first_line), failed});
  }
  chunk.text.shrink_to_fit();
  chunk.rows.shrink_to_fit();
  return chunk;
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
  std::vector<std::string> texts;
  for (const std::vector<Chunk>& chunks : chunks_) {
    texts.resize(chunks.size());
    std::vector<Failures> failures(chunks.size());
    on_all_cores()(chunks.size(), [&](std::size_t i) {
      std::string text = std::move(texts[i]);  // Its memory is used again.
      text.clear();
      append_answered(text, chunks[i], answers, failures[i]);
      texts[i] = std::move(text);
    });
    for (std::size_t i = 0; i < texts.size(); ++i) {
      print(texts[i]);
      failures_.add(failures[i]);
    }
  }
}

// Appends the chunk's lines of output.
void BatchWindow::append_answered(std::string& output, const Chunk& chunk, const Answers& answers,
                                  Failures& failures) const {
  const auto add_failure = [&](const Row& row, Fault fault, const std::string& reason) {
    failures.add(chunk.first_line + row.line, fault, reason);
    Cells cells(added_headings(options_).size());
    cells.back() = reason;
    output += options_.csv.line(cells);
  };
  DrawCheck check(*database_, {.limit = options_.limit.value_or(0)});
  std::string_view text = chunk.text;
  std::size_t next = chunk.first_position;
  std::size_t next_error = 0;
  for (const Row& row : chunk.rows) {
    output += text.substr(0, row.text_size);
    text.remove_prefix(row.text_size);
    if (row.failed) {
      add_failure(row, Fault::bad_input, chunk.errors[next_error++]);
    } else if (const Labelled answer = answers(next++); answer.value.outcome == Outcome::unknown) {
      add_failure(row, Fault::missing_table,
                  with_advice(database_->missing_table(answer.position)));
    } else {
      append_answer(output, check, answer, options_);
    }
  }
}

}  // namespace merels
