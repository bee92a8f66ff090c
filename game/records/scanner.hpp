// Cuts the text of game records into tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "game/records/signs.hpp"

namespace merels {

// `open` and `close` are the brackets of a variation. `begin` and `end` are offsets in the text.
struct Token {
  enum class Kind : std::uint8_t { end, tag, comment, open, close, result, word, prose };

  Kind kind = Kind::end;
  std::size_t begin = 0;
  std::size_t end = 0;
  int line = 0;
  std::string fault = {};  // why it is malformed, if it is

  std::string text = {};   // a tag's name, a result, a word in plain spelling, prose or a comment
  std::string value = {};  // of a tag

  // The move number and Black's mark are removed from the front of a word, as in "17...a7-a4". That
  // may leave `text` empty, as for "17." and "-".
  std::optional<int> number = {};
  bool marks_black = false;

  bool first_on_line = false;
  bool before_comma = false;
};

// To look ahead, copy the scanner and read from the copy. A scanner reads each byte a bounded
// number of times, so no text makes it slow.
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
  [[nodiscard]] bool at_fence() const;
  [[nodiscard]] bool at_end_of_word() const;

  void read_tag(Token& token);
  void read_comment(Token& token);
  void read_wide_comment(Token& token, std::string_view opening, std::string_view closing);
  void read_word(Token& token);

  std::string_view text_;
  std::size_t offset_;
  int line_;
  std::size_t next_bracket_ = 0;  // remembered, so that no text is searched twice
};

// The word in lower case, with plain characters for those that books and word processors use.
std::string plain_spelling(std::string_view word);

// Whether `text` begins as a tag does: [Name "
bool begins_tag(std::string_view text);

// Whether `text` begins with the number of White's first move, perhaps after spaces.
bool begins_first_move(std::string_view text);

}  // namespace merels
