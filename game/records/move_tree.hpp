// Builds a record's tree of moves: its main line, with the comments and variations of each move.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "game/records/record.hpp"
#include "game/records/scanner.hpp"

namespace merels {

// Takes the tokens of one game's moves, in order. Every close() must follow an open().
class MoveTree {
 public:
  // `text` is the scanner's, and the game begins at its offset `begin`.
  MoveTree(std::string_view text, std::size_t begin) : text_(text), begin_(begin), open_(1) {}

  void add_word(const Token& token);
  void add_comment(const Token& token);
  void open(const Token& bracket);
  void close(const Token& bracket);

  [[nodiscard]] const std::vector<WrittenMove>& main_line() const { return open_[0].line.moves; }

  // Gives the tree to the record. A variation that is still open is left out.
  void move_into(Record& record);

 private:
  struct OpenLine {
    Variation line = {};
    WrittenMove next = {};  // what is known of a move before its word
    std::size_t begin = 0;  // of the text after its bracket
  };

  void append_comment(std::string_view text);

  std::string_view text_;
  std::size_t begin_;
  std::vector<OpenLine> open_;  // the main line, and then the variations that are not yet closed
  std::size_t variation_plies_ = 0;  // including those that were dropped
};

}  // namespace merels
