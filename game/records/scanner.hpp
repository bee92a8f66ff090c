// Cuts the text of game records into tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace merels {

struct Token {
  enum class Kind : std::uint8_t { end, tag, comment, open, close, result, word, prose };

  Kind kind = Kind::end;
  std::size_t begin = 0;
  std::size_t end = 0;
  int line = 0;
  std::string fault = {};  // why it is malformed, if it is

  std::string text = {};   // a tag's name, a result, a word in plain spelling, or prose
  std::string value = {};  // of a tag

  // Taken off the front of a word, of which nothing may be left: "17...a7-a4", "17.", "-".
  std::optional<int> number = {};
  bool marks_black = false;

  bool first_on_line = false;
  bool before_comma = false;
};

// A copy looks ahead. It reads each byte a bounded number of times, whatever the text.
class Scanner {
 public:
  // `text` is UTF-8, and must outlive the scanner.
  explicit Scanner(std::string_view text, std::size_t offset = 0, int line = 1)
      : text_(text), offset_(offset), line_(line) {}

  Token next();

  // Reads the text again from where `token` begins, and takes `bytes` of it as prose.
  Token reread_as_prose(const Token& token, std::size_t bytes);

  // Whether the next round bracket, if there is one, closes a variation.
  [[nodiscard]] bool variation_closes();

  // The text from where `token` begins.
  [[nodiscard]] std::string_view from(const Token& token) const {
    return text_.substr(token.begin);
  }

 private:
  [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }
  std::string_view take(std::size_t bytes);
  std::string_view take_while(std::string_view letters);
  void skip_separators();

  void read_tag(Token& token);
  void read_comment(Token& token);
  void read_word(Token& token);

  std::string_view text_;
  std::size_t offset_;
  int line_;
  std::size_t next_bracket_ = 0;  // remembered, so that no text is searched twice
};

// Whether `text` begins as a tag does: [Name "
bool begins_tag(std::string_view text);

// Whether `text` begins with the number of White's first move, perhaps after spaces.
bool begins_first_move(std::string_view text);

// "1-0", "0-1", "1/2-1/2" or "*" for any usual spelling of these, else empty.
std::string plain_result(std::string_view text);

}  // namespace merels
