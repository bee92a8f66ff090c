// RecordReader: keeps a window of the text in memory, and cuts one game after another from it.
#include <algorithm>

#include "game/error.hpp"
#include "game/records/prose.hpp"
#include "game/records/record.hpp"
#include "game/records/record_builder.hpp"
#include "game/records/scanner.hpp"

namespace merels {

std::optional<Record> RecordReader::next() {
  for (;;) {
    // Blanks between games count towards no limit.
    do {
      const Token first = Scanner(text_, offset_, line_).next();
      offset_ = first.begin;
      line_ = first.line;
    } while (fill());
    if (offset_ == text_.size()) return std::nullopt;
    if (std::optional<Record> record = read_game()) {
      record->number = ++games_;
      share_settings(*record);
      return record;
    }
  }
}

std::optional<Record> RecordReader::read_game() {
  Scanner scanner(text_, offset_, line_);
  RecordBuilder builder(text_, offset_, prose_);
  // What stands before the first game shows whether the file holds records at all.
  const bool opens_file = games_ == 0 && prose_ == Prose::skipped;
  Token token = builder.next_token(scanner);
  for (;; token = builder.next_token(scanner)) {
    // Unless the game is complete, it has outgrown the text in memory, and so its limit.
    const bool cut_off = token.kind == Token::Kind::end && source_ && !builder.closed();
    if (!cut_off && builder.ends_before(token, scanner)) break;
    if (opens_file && builder.only_prose()) {
      const std::string format(other_format(scanner.from(token)));
      if (!format.empty()) refuse("this is not a game record: it is " + format);
    }
    builder.add(token);
    if (opens_file && !builder.refusal().empty()) refuse(builder.refusal());
    if (builder.too_long()) break;
  }
  offset_ = token.begin;
  line_ = token.line;

  std::optional<Record> record = builder.finish();
  if (opens_file && !builder.refusal().empty()) refuse(builder.refusal());
  if (builder.too_long()) skip_rest_of_game(builder.in_moves());
  return record;
}

// Keeps twice the longest game in memory, so that a game within the limit is always there to its
// end. Returns whether it had to read.
bool RecordReader::fill() {
  if (!source_ || text_.size() - offset_ >= 2 * longest_record) return false;
  // The scanner looks one byte back to see whether a line begins.
  const std::size_t used = std::max<std::size_t>(offset_, 1) - 1;
  text_.erase(0, used);
  offset_ -= used;
  while (source_ && text_.size() < 3 * longest_record) {
    const std::optional<std::string> piece = source_();
    if (piece) {
      text_ += *piece;
    } else {
      source_ = nullptr;
    }
  }
  return true;
}

// Goes on to the next line that begins a game, without keeping or parsing what lies between.
void RecordReader::skip_rest_of_game(bool in_moves) {
  while (offset_ < text_.size()) {
    const std::size_t line_end = text_.find('\n', offset_);
    offset_ = line_end == std::string::npos ? text_.size() : line_end + 1;
    fill();
    if (line_end == std::string::npos) continue;
    ++line_;
    const std::string_view rest = std::string_view(text_).substr(offset_);
    const bool first_move = begins_first_move(rest);
    if (in_moves && (first_move || begins_tag(rest))) return;
    if (first_move) in_moves = true;
  }
}

// Settings at the head of a file hold for all its games, until one states other rules.
void RecordReader::share_settings(Record& record) {
  if (!record.settings->empty() || !record.tag("Variant").value.empty()) {
    settings_ = record.settings;
  } else {
    record.settings = settings_;
  }
}

}  // namespace merels
