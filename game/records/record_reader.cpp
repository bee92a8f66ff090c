// RecordReader: keeps a window of the text in memory, and cuts one game after another from it.
#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "game/records/number_list.hpp"
#include "game/records/prose.hpp"
#include "game/records/record.hpp"
#include "game/records/record_builder.hpp"
#include "game/records/record_format.hpp"
#include "game/records/rule_statement.hpp"
#include "game/records/scanner.hpp"
#include "system/error.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// The format of a file that begins with `text`. It is null for records that are shaped like ours.
const RecordFormat* format_of_file(std::string_view text, const ReadOptions& options) {
  const std::array formats = {&openspiel_records, &playok_number_lists, &ludii_records,
                              options.extra};
  const Format named = options.format;
  constexpr int most_title_lines = 100;
  for (int lines = 0; lines < most_title_lines; ++lines) {
    for (const RecordFormat* format : formats) {
      if (format == nullptr || (named != Format::any && named != format->format)) continue;
      if (format->recognises(text, named)) return format;
    }
    if (text.empty() || options.prose == Prose::refused || !is_title(take_line(text))) break;
  }
  if (named == Format::ludii) return &ludii_records;
  // Beside a list of moves, the name may be that of the position's format.
  const bool fits = named == Format::any || named == Format::sanmill || named == Format::playok;
  if (!fits && options.prose == Prose::skipped) {
    refuse("games in the format " + format_name(named) + " cannot be read" +
           (named == Format::nmm_llm ? " by the library" : ": it has only positions"));
  }
  return nullptr;
}

// A title that only mentions rules may add to the settings above it.
bool states_rules_anew(const Tag& setting) {
  const RuleStatement statement = rule_statement(setting);
  return !statement.says_nothing() && !statement.in_passing;
}

// A transcript must name the rules that the file around its game names.
void copy_settings_into_text(Record& record) {
  std::string lines;
  for (const Tag& setting : *record.settings) lines += "; " + setting.value + "\n";
  record.text.insert(0, lines);
  for (WrittenMove& move : record.moves) move.end += lines.size();
}

}  // namespace

std::optional<Record> RecordReader::next() {
  if (!format_) {
    fill();
    format_ = format_of_file(rest(), options_);
  }
  if (*format_ != nullptr) return next_in_format(**format_);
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
  RecordBuilder builder(text_, offset_, options_, games_ == 0);
  Token token = builder.next_token(scanner);
  for (;; token = builder.next_token(scanner)) {
    // Unless the game is complete, it has outgrown the text in memory, and so its limit.
    const bool cut_off = token.kind == Token::Kind::end && source_ && !builder.closed();
    if (!cut_off && builder.ends_before(token, scanner)) break;
    builder.add(token);
    if (builder.too_long()) break;
  }
  offset_ = token.begin;
  line_ = token.line;

  std::optional<Record> record = builder.finish();
  // A file of nothing but such lists gets one message.
  if (games_ == 0 && record && record->error && record->error->remedy == Remedy::name_format &&
      !holds_game_record(rest())) {
    refuse(ambiguous_numbers, Remedy::name_format);
  }
  if (builder.too_long()) skip_rest_of_game(builder.in_moves());
  return record;
}

std::optional<Record> RecordReader::next_in_format(const RecordFormat& format) {
  std::size_t size = 0;
  std::vector<Tag> titles;  // that name rules
  for (;; skip_line()) {
    fill();
    if (rest().empty()) return std::nullopt;
    size = format.game_size(rest());
    if (size > 0) break;
    const std::string_view line = first_line(rest());
    if (options_.prose == Prose::skipped ? !is_title(line) : !letters_of(line).empty()) break;
    if (titles.size() <= most_tags && mentions_rules(line)) {
      titles.push_back({"", std::string(trimmed(line)), line_});
    }
  }
  Transcript transcript(line_, options_.occupied);
  try {
    if (size == 0) {
      refuse(quote(first_line(rest())) + " is not a game in the format " +
             format_name(format.format));
    }
    if (size > longest_record) refuse(beyond_limit(longest_record, "bytes"));
    format.read(rest().substr(0, size), transcript);
  } catch (const Error& error) {
    if (size == 0 && games_ == 0) throw;
    transcript.fail(error.what());
  }
  advance(size);
  if (size == 0 || (rest().empty() && source_)) skip_line();
  Record record = transcript.finish();
  record.number = ++games_;
  record.format = format.format;
  record.settings = std::make_shared<const std::vector<Tag>>(std::move(titles));
  share_settings(record);
  copy_settings_into_text(record);
  return record;
}

void RecordReader::advance(std::size_t bytes) {
  line_ += static_cast<int>(std::ranges::count(rest().substr(0, bytes), '\n'));
  offset_ += bytes;
}

// Goes to the start of the next line, however long this one is.
void RecordReader::skip_line() {
  do {
    advance(first_line(rest()).size());
  } while (fill() && !rest().starts_with('\n'));
  if (!rest().empty()) advance(1);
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
    skip_line();
    const bool first_move = begins_first_move(rest());
    if (in_moves && (first_move || begins_tag(rest()))) return;
    if (first_move) in_moves = true;
  }
}

// Settings at the head of a file hold for all its games, until one states other rules.
void RecordReader::share_settings(Record& record) {
  const std::vector<Tag>& own = *record.settings;
  const std::string variant = record.tag("Variant").value;
  if ((!variant.empty() && variant != variant_) || std::ranges::any_of(own, states_rules_anew)) {
    settings_ = record.settings;
    variant_ = variant;
  } else if (!own.empty()) {
    std::vector<Tag> all = *settings_;
    std::erase_if(all, [&](const Tag& earlier) {
      return std::ranges::any_of(own, [&](const Tag& later) { return later.name == earlier.name; });
    });
    all.insert(all.end(), own.begin(), own.end());
    all.resize(std::min(all.size(), most_tags + 1));
    settings_ = std::make_shared<const std::vector<Tag>>(std::move(all));
  }
  record.settings = settings_;
  if (settings_->size() > most_tags && !record.error) {
    record.error = {beyond_limit(most_tags, "settings"), record.line};
    record.moves.clear();
  }
}

}  // namespace merels
