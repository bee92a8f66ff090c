#include "tools/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include "game/notation.hpp"
#include "game/text.hpp"
#include "play/verdict.hpp"
#include "tools/command.hpp"
#include "tools/csv.hpp"
#include "tools/label_columns.hpp"
#include "tools/output.hpp"

namespace merels {
namespace {

// "White Hand" and "white_hand" are both "whitehand".
std::string column_name(std::string_view heading) {
  std::string name = lower_case(trimmed(heading));
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return name;
}

// Spreadsheets may write a count as "7.0", "7,00" or "7E+00".
int read_hand(std::string_view cell, Colour colour) {
  std::string text(cell);
  std::replace(text.begin(), text.end(), ',', '.');
  char* end = nullptr;
  const double stones = std::strtod(text.c_str(), &end);
  const bool whole = end == text.data() + text.size() && stones == std::floor(stones);
  if (whole && stones >= 0 && stones <= most_stones) return static_cast<int>(stones);
  return parse_hand(cell, colour);
}

// Where a file keeps its positions.
class Columns {
 public:
  explicit Columns(const Cells& header) {
    for (std::size_t i = 0; i < header.size(); ++i) places_.emplace(column_name(header[i]), i);
  }

  [[nodiscard]] bool give_positions() const {
    return has("position") || has("moves") || by_stones();
  }

  // Throws unless it is clear which columns are meant.
  void check(const std::string& file) const {
    for (const char* name :
         {"position", "moves", "white", "black", "turn", "whitehand", "blackhand"}) {
      if (places_.count(name) > 1) {
        throw Error(Fault::bad_input, fmt::format("{} has two columns called {}", file, name));
      }
    }
    if (by_stones() && has("whitehand") != has("blackhand")) {
      throw Error(Fault::bad_input, file + " needs both white_hand and black_hand, or neither");
    }
  }

  [[nodiscard]] Position position(const Rules& rules, const Cells& row) const {
    return play_moves(rules, before_moves(rules, row), cell(row, "moves"));
  }

 private:
  [[nodiscard]] bool has(const std::string& name) const { return places_.contains(name); }

  // Without a turn, "white" and "black" are likely to be the players.
  [[nodiscard]] bool by_stones() const { return has("white") && has("black") && has("turn"); }

  [[nodiscard]] std::string_view cell(const Cells& row, const std::string& name) const {
    const auto place = places_.find(name);
    if (place == places_.end()) return {};
    if (place->second >= row.size()) throw Error(Fault::bad_input, "the row has too few cells");
    std::string_view text = trimmed(row[place->second]);
    // An apostrophe keeps a spreadsheet from taking a FEN that begins with @ for a formula.
    if (text.starts_with('\'')) text.remove_prefix(1);
    return text;
  }

  [[nodiscard]] Position before_moves(const Rules& rules, const Cells& row) const {
    if (const auto text = cell(row, "position"); !text.empty()) return parse_position(rules, text);
    const auto filled = [&](const char* name) { return !cell(row, name).empty(); };
    if (!by_stones() || !(filled("white") || filled("black") || filled("turn"))) {
      if (filled("moves") || (!has("position") && !by_stones())) return start_position(rules);
      throw Error(Fault::bad_input, "the row has no position");
    }
    const Position position = {
        .stones = {parse_points(cell(row, "white")), parse_points(cell(row, "black"))},
        .hands = {read_hand(cell(row, "whitehand"), white),
                  read_hand(cell(row, "blackhand"), black)},
        .turn = parse_colour(cell(row, "turn"))};
    check_position(rules, position);
    return position;
  }

  std::multimap<std::string, std::size_t> places_;
};

// Keeps the added columns in line: cells beyond the header join the last one.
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

Cells read_header(CsvReader& reader) {
  const std::optional<Cells> header =
      reader.find_header([](const Cells& cells) { return Columns(cells).give_positions(); });
  if (!header) {
    throw Error(Fault::bad_input,
                reader.name() +
                    " has no header that names a position column, a moves column, or "
                    "white,black,turn,white_hand,black_hand");
  }
  Columns(*header).check(reader.name());
  return *header;
}

// Rows wait here, since many lookups at once can share the blocks that they read.
class WaitingRows {
 public:
  WaitingRows(const Prober& prober, const BatchOptions& options)
      : prober_(&prober), options_(options) {}

  void add(const CsvRow& row, const Position& position) {
    positions_.push_back(position);
    add(row, "");
  }

  void add(const CsvRow& row, const std::string& error) {
    constexpr std::size_t most_bytes = std::size_t{96} << 20;
    constexpr std::size_t bookkeeping = 192;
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
        print_failure(row, Fault::missing_table, prober_->why_unknown(positions_[i]));
      } else {
        print(options_.csv.line(added_cells(prober_->rules(), answers[i], options_)));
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
    std::string text;  // its own cells, and a comma
    std::size_t line = 0;
    std::string error;  // if it has none, it has the next of positions_
  };

  [[nodiscard]] std::vector<Labelled> look_up() const {
    if (options_.labels) return label(*prober_, positions_);
    const std::vector<Value> values = prober_->try_values(positions_);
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

  const Prober* prober_;
  BatchOptions options_;
  std::vector<Row> rows_;
  std::vector<Position> positions_;
  std::size_t bytes_ = 0;
  Failures failures_;
};

}  // namespace

int probe_batch(const Prober& prober, const std::string& path, const BatchOptions& options) {
  WaitingRows waiting(prober, options);
  CsvReader reader(path, [&] { waiting.answer_all(); });
  Cells header = read_header(reader);
  const Columns columns(header);
  const std::size_t width = header.size();
  append(header, added_headings(options));
  print(options.csv.line(header));

  while (std::optional<CsvRow> row = reader.next()) {
    fit_to_header(*row, width);
    std::optional<Position> position;
    try {
      if (row->problem.empty()) position = columns.position(prober.rules(), row->cells);
    } catch (const Error& error) {
      row->problem = error.what();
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
