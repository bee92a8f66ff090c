// Gathers the tokens of one game into a Record, and finds where the game ends.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/records/move_tree.hpp"
#include "game/records/prose.hpp"
#include "game/records/record.hpp"
#include "game/records/scanner.hpp"

namespace merels {

// Call next_token(), ends_before() and add() for each token, and then finish(). After an error the
// builder keeps no more moves, and only looks for the end of the game. It throws Error if what
// stands before the first game shows that the text holds no records at all.
class RecordBuilder {
 public:
  // The game begins at offset `begin` of `text`, which is the scanner's.
  RecordBuilder(std::string_view text, std::size_t begin, const ReadOptions& options,
                bool first_game)
      : text_(text),
        begin_(begin),
        end_(begin),
        options_(options),
        first_game_(first_game),
        tree_(text, begin) {}

  // The scanner's next token, or the prose that begins there.
  Token next_token(Scanner& scanner);

  // Whether the token is no longer part of this game. `scanner` stands just after it.
  [[nodiscard]] bool ends_before(const Token& token, Scanner& scanner) const;

  void add(const Token& token);

  // Returns nothing if there were only comments and prose.
  std::optional<Record> finish();

  // A game is in its moves from the first move or move number on. It is closed by a result or a
  // fence.
  [[nodiscard]] bool in_moves() const { return has_moves_ || numbered_ || closed(); }
  [[nodiscard]] bool closed() const { return !record_.closing.empty() || fenced_off_; }
  [[nodiscard]] bool too_long() const { return end_ - begin_ > longest_record; }

 private:
  [[nodiscard]] bool only_prose() const { return !in_moves() && record_.tags.empty(); }
  [[nodiscard]] bool opens_file() const {
    return first_game_ && options_.prose == Prose::skipped && only_prose();
  }
  [[nodiscard]] Doubt doubt_about(const Token& token) const;
  [[nodiscard]] bool keeps_prose(const Token& token) const;
  Token comment_or_heading(const Token& comment, const Scanner& scanner);
  void look_past_prose(const Token& prose, Scanner scanner);
  void fail(const std::string& reason, int line);
  void exceed(std::size_t limit, const char* what, int line);
  void add_comment(const Token& token);
  void add_result(const Token& token);
  void add_tag(const Token& token);
  void add_bracket(const Token& token);
  void add_word(const Token& token);
  void add_prose(const Token& token);
  bool add_header(const Token& token);
  void add_setting(Tag setting);
  void warn_of_skipped(const Token& prose);
  void check_results();

  Record record_;
  std::vector<Tag> settings_;
  std::vector<Tag> header_;         // from lines such as "White: Ada"
  std::vector<Tag> head_comments_;  // those in braces that name rules, before any tag
  std::string_view text_;
  std::size_t begin_;
  std::size_t end_;
  ReadOptions options_;
  bool first_game_;
  MoveTree tree_;
  bool past_limit_ = false;
  bool past_tags_ = false;
  bool numbered_ = false;      // whether the main line has a move number
  bool number_waits_ = false;  // whether the main line's last word was only a move number
  bool in_fence_ = false;
  bool fenced_off_ = false;
  bool has_moves_ = false;
  bool has_commas_ = false;
  bool has_position_ = false;  // whether the prose holds a position
  int depth_ = 0;              // how many variations are open
  int variation_line_ = 0;
  Token::Kind previous_ = Token::Kind::end;  // of the last token that was not a comment
  int previous_line_ = 0;                    // of the same token

  std::optional<Token> heading_;                // the last line of prose before the moves
  std::size_t own_remark_ = std::string::npos;  // where a remark of nothing but moves begins
  Token after_prose_;                           // the token after the latest run of prose
  bool prose_ends_game_ = false;                // whether that token is the next game's, or the end
};

}  // namespace merels
