#include "game/records/scanner.hpp"

#include <algorithm>

#include "game/notation/notation.hpp"
#include "game/notation/remarks.hpp"
#include "game/records/prose.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

constexpr std::string_view name_letters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
constexpr std::size_t longest_word = 100;  // no move is as long, so the rest is dropped

// The bytes of the blank or annotation at the front of `text`; 0 if there is none.
std::size_t separator_size(std::string_view text) {
  // The grave accent marks Markdown's inline code.
  if (text.substr(0, 1).find_first_of(" \t\r\n\f\v,`") == 0) return 1;
  std::string_view rest = text;
  const bool wide_blank = !text.empty() && (text[0] & 0x80) != 0 &&
                          take_any(rest, "\u00A0|\u2009|\u200B|\u202F|\u3000|\uFE0F|\uFEFF|，");
  return wide_blank ? text.size() - rest.size() : mark_at(text).size;
}

// Whether these two characters can end a move that names its points.
bool ends_move(std::string_view last) { return last == declined_capture || point_named(last); }

std::string_view without_curly_quotes(std::string_view value) {
  for (const std::string_view mark : {"“", "”", "„"}) {
    if (value.starts_with(mark)) value.remove_prefix(mark.size());
    if (value.ends_with(mark)) value.remove_suffix(mark.size());
  }
  return value;
}

}  // namespace

std::string plain_spelling(std::string_view word) {
  std::string plain = lower_case(word);
  if (!any_byte(plain, [](unsigned char c) { return c >= 0x80 || c == '/'; })) return plain;
  respell(plain, long_dashes, "-");
  respell(plain, "…", "...");
  respell(plain, "½", "1/2");
  respell(plain, "×|-/x|/x", "x");
  return plain;
}

bool begins_tag(std::string_view text) {
  if (!text.starts_with('[')) return false;
  const std::size_t name_end = text.find_first_not_of(name_letters, 1);
  return name_end > 1 && name_end != std::string_view::npos &&
         text.substr(name_end).starts_with(" \"");
}

bool begins_first_move(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.starts_with("1.") && !text.starts_with("1..");
}

Token Scanner::next() {
  const int previous_line = line_;
  skip_separators();
  Token token = {.begin = offset_, .line = line_, .first_on_line = line_ > previous_line};
  const std::string_view text = rest();
  const bool starts_line = offset_ == 0 || text_[offset_ - 1] == '\n';
  if (text.starts_with('[')) {
    read_tag(token);
  } else if (text.starts_with('{')) {
    read_comment(token);
  } else if (text.starts_with(';') || (starts_line && text.starts_with('%'))) {
    token.kind = Token::Kind::comment;
    const std::string_view comment = take(text.find('\n'));
    if (comment.starts_with(';')) token.text = comment.substr(1);
  } else if (const Brackets* const brackets = wide_brackets_at(text)) {
    read_wide_comment(token, brackets->opening, brackets->closing);
  } else if (text.starts_with('(') || text.starts_with(')')) {
    token.kind = take(1) == "(" ? Token::Kind::open : Token::Kind::close;
    if (text[0] == '(' && text.size() > 2 && text[2] == ',') {
      token.fault = "points written as (ring,number) are not supported; use names such as d6";
    }
  } else if (const Sign score = score_at(text); score.size > 0) {
    token.kind = Token::Kind::result;
    token.text = score.plain;
    take(score.size);
  } else if (const Sign evaluation = evaluation_at(text); evaluation.size > 0) {
    token.kind = Token::Kind::comment;
    token.text = take(evaluation.size);
  } else if (!text.empty()) {
    read_word(token);
  }
  token.end = offset_;
  token.before_comma = rest().starts_with(',') || rest().starts_with(" ,");
  return token;
}

Token Scanner::reread_as_prose(const Token& token, std::size_t bytes) {
  offset_ = token.begin;
  line_ = token.line;
  const std::string_view prose = take(bytes);
  return {.kind = Token::Kind::prose,
          .begin = token.begin,
          .end = offset_,
          .line = token.line,
          .text = std::string(trimmed(prose))};
}

bool Scanner::variation_closes() {
  if (next_bracket_ < offset_) next_bracket_ = text_.find_first_of("()", offset_);
  return next_bracket_ < text_.size() && text_[next_bracket_] == ')';
}

std::string_view Scanner::take(std::size_t bytes) {
  const std::string_view taken = rest().substr(0, bytes);
  offset_ += taken.size();
  line_ += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
  return taken;
}

std::string_view Scanner::take_while(std::string_view letters) {
  return take(rest().find_first_not_of(letters));
}

// "$2" is PGN's way to write "?", and ">" begins the lines of a quoted message.
void Scanner::skip_separators() {
  for (;;) {
    if (rest().starts_with('$') && rest().substr(1, 1).find_first_of(decimal_digits) == 0) {
      take(1);
      take_while(decimal_digits);
    } else if (rest().starts_with('>') && (offset_ == 0 || text_[offset_ - 1] == '\n')) {
      take_while("> ");
    } else if (at_fence() || take(separator_size(rest())).empty()) {
      return;
    }
  }
}

bool Scanner::at_fence() const {
  if (!rest().starts_with("```")) return false;
  const std::size_t before = text_.substr(0, offset_).find_last_not_of(" \t>");
  return (before == std::string_view::npos || text_[before] == '\n') &&
         is_fence(rest().substr(0, rest().find('\n')));
}

// A result or an evaluation may follow a move without a blank, as in "b4*", "b41-0" and "b4+=".
bool Scanner::at_end_of_word() const {
  const std::string_view text = rest();
  if (text.empty() || separator_size(text) > 0 || wide_brackets_at(text) != nullptr) return true;
  if (text.substr(0, 1).find_first_of("[{()$") == 0) return true;
  const bool after_move = offset_ >= 2 && ends_move(text_.substr(offset_ - 2, 2));
  if (!after_move && decimal_digits.find(text_[offset_ - 1]) == std::string_view::npos)
    return false;
  if (text.starts_with('*') || evaluation_at(text).size > 0) return true;
  return after_move && score_at(text).size > 0;
}

// Not every app escapes the quotes within a value, so only a quote before the ] closes it.
void Scanner::read_tag(Token& token) {
  token.kind = Token::Kind::tag;
  take(1);
  take_while(blanks);
  token.text = take_while(name_letters);
  skip_separators();
  const bool in_quotes = rest().starts_with('"');
  if (in_quotes) take(1);
  while (!rest().empty() && !rest().starts_with('\n')) {
    const bool escape = rest().starts_with("\\\"") || rest().starts_with("\\\\");
    const char letter = take(escape ? 2 : 1).back();
    if (in_quotes && letter == '"' && !escape) {
      Scanner ahead = *this;
      ahead.take_while(blanks);
      if (ahead.take(1) == "]" && !token.text.empty()) {
        *this = ahead;
        return;
      }
    } else if (!in_quotes && letter == ']' && !token.text.empty()) {
      token.value = std::string(without_curly_quotes(trimmed(token.value)));
      return;
    }
    token.value += letter;
  }
  token.fault = "a tag looks like [Name \"value\"], not " +
                quote(text_.substr(token.begin, offset_ - token.begin));
}

// A comment that is left open ends where the next game begins, so that it swallows no other game.
// It counts as left open if another comment opens before the next closing brace.
void Scanner::read_comment(Token& token) {
  token.kind = Token::Kind::comment;
  const std::size_t next_brace = rest().find_first_of("{}", 1);
  const bool left_open = next_brace == std::string_view::npos || rest()[next_brace] == '{';
  do {
    take(rest().find_first_of("}\n"));
    if (take(1) == "}") {
      token.text = text_.substr(token.begin + 1, offset_ - token.begin - 2);
      return;
    }
  } while (!rest().empty() && !begins_tag(rest()) && !(left_open && begins_first_move(rest())));
  token.fault = "the moves have a { that is never closed";
}

// Brackets of the same kind may nest. One that is left open ends where the next game begins.
void Scanner::read_wide_comment(Token& token, std::string_view opening, std::string_view closing) {
  token.kind = Token::Kind::comment;
  take(opening.size());
  const std::size_t begin = offset_;
  for (int depth = 1; !rest().empty();) {
    if (rest().starts_with(opening)) ++depth;
    if (rest().starts_with(closing) && --depth == 0) {
      token.text = text_.substr(begin, offset_ - begin);
      take(closing.size());
      return;
    }
    if (take(1) == "\n" && (begins_tag(rest()) || begins_first_move(rest()))) break;
  }
  token.fault = "the moves have a " + std::string(opening) + " that is never closed";
}

void Scanner::read_word(Token& token) {
  token.kind = Token::Kind::word;
  do {
    take(1);
  } while (!at_end_of_word());
  const std::string plain =
      plain_spelling(text_.substr(token.begin, std::min(offset_ - token.begin, longest_word)));
  std::string_view word = plain;

  // Only the dot tells move number "5." from PlayOK's point "5".
  const std::size_t dot = word.find_first_not_of(decimal_digits);
  if (dot > 0 && dot != std::string_view::npos && word[dot] == '.') {
    token.number = parse_integer(word.substr(0, dot)).value_or(0);
    word.remove_prefix(dot + 1);
  }
  token.marks_black = word.starts_with('.') || word == "-" || word == "--";
  if (token.marks_black) word.remove_prefix(std::min(word.find_first_not_of(".-"), word.size()));

  // A move may end a sentence, or have the sign for mate.
  const std::size_t last = word.find_last_not_of(".#");
  if (last != std::string_view::npos && last > 0 && ends_move(word.substr(last - 1, 2))) {
    word = word.substr(0, last + 1);
  }

  token.text = plain_result(word);
  if (token.text.empty()) {
    token.text = word;
  } else {
    token.kind = Token::Kind::result;
  }
}

}  // namespace merels
