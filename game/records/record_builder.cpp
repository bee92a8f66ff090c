#include "game/records/record_builder.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "game/records/number_list.hpp"
#include "game/records/prose.hpp"
#include "game/records/record_format.hpp"
#include "game/records/rule_statement.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

using Kind = Token::Kind;

constexpr const char* stray_position = "a position is not a game record; put it in a FEN tag";

// Old lists have neither tags nor results, and just count from 1 again.
bool counts_from_one(const Token& token, Scanner ahead) {
  if (token.number != 1 || token.marks_black) return false;
  if (!token.text.empty()) return true;
  const Token next = ahead.next();
  return !next.marks_black || next.number;
}

// A number just before move 1 counts the games, and is not a game of one ply.
bool is_heading_number(const Token& token, Scanner ahead) {
  if (token.kind != Kind::word || token.number || !parse_integer(token.text)) return false;
  const Token next = ahead.next();
  return counts_from_one(next, ahead);
}

// Returns the token unchanged, unless its line is prose, which is then read as one token.
Token token_or_prose(Token token, Scanner& scanner, Doubt doubt) {
  if (token.kind != Kind::word && token.kind != Kind::result && token.kind != Kind::open) {
    return token;
  }
  const std::size_t size = prose_size(scanner.from(token), doubt);
  return size == 0 ? token : scanner.reread_as_prose(token, size);
}

// The number of the last move, if the main line ends with Black's half of a numbered move.
std::optional<int> completed_number(const std::vector<WrittenMove>& moves) {
  if (moves.empty() || moves.back().text.ends_with('x')) return std::nullopt;
  if (moves.back().marked_black) return moves.back().number;
  if (moves.size() < 2 || moves.back().number) return std::nullopt;
  const WrittenMove& whites = moves[moves.size() - 2];
  return whites.marked_black ? std::nullopt : whites.number;
}

}  // namespace

Token RecordBuilder::next_token(Scanner& scanner) {
  Token token = scanner.next();
  if (options_.prose == Prose::refused || depth_ > 0) return token;
  if (token.kind == Kind::comment) return comment_or_heading(token, scanner);
  if (!in_moves() || closed()) {
    token = is_heading_number(token, scanner)
                ? scanner.reread_as_prose(token, token.end - token.begin)
                : token_or_prose(token, scanner, Doubt::none);
    if (closed() && token.kind == Kind::prose) look_past_prose(token, scanner);
    if (token.kind != Kind::word) return token;
  } else if (previous_ != Kind::prose && (!token.first_on_line || token.kind != Kind::word)) {
    return token;
  }

  // Other text is prose only if no move of this game follows it. Otherwise it may be a garbled
  // move.
  const Doubt doubt = doubt_about(token);
  if (doubt == Doubt::none && token.number > 1 && previous_ != Kind::prose) return token;
  Scanner ahead = scanner;
  Token prose = token_or_prose(token, ahead, doubt);
  if (prose.kind != Kind::prose) return token;
  look_past_prose(prose, ahead);
  if (!prose_ends_game_ || (!in_moves() && after_prose_.kind == Kind::end)) return token;
  if (prose_size(scanner.from(token), Doubt::any_word) == 0) own_remark_ = token.begin;
  scanner = ahead;
  return prose;
}

// A line that names moves may be a remark about them wherever the game would not go on like that.
Doubt RecordBuilder::doubt_about(const Token& token) const {
  if (token.number == 1 || token.text.starts_with('x')) return Doubt::none;
  if (!in_moves()) {
    // Below a game's tags, such a line is its moves. Merels puts its own tag above any title.
    const auto is_own = [](const Tag& tag) { return tag.name == own_rules_tag; };
    return std::ranges::all_of(record_.tags, is_own) && !in_fence_ ? Doubt::any_word : Doubt::none;
  }
  if (closed()) return Doubt::any_word;
  if (number_waits_) return Doubt::none;
  const std::optional<int> completed = completed_number(tree_.main_line());
  if (token.number) return token.number <= completed ? Doubt::any_word : Doubt::none;
  const bool apart = token.line > previous_line_ + 1;
  if (completed && apart && previous_ != Kind::prose) return Doubt::any_line;
  return completed || apart || previous_ == Kind::prose ? Doubt::any_word : Doubt::none;
}

// A comment that names rules just above the next game is that game's heading, and ends this one.
Token RecordBuilder::comment_or_heading(const Token& comment, const Scanner& scanner) {
  const std::string_view text = text_.substr(comment.begin, comment.end - comment.begin);
  if (!in_moves() || !comment.first_on_line || !mentions_rules(text)) return comment;
  Token heading = comment;
  heading.kind = Kind::prose;
  heading.text = text;
  look_past_prose(heading, scanner);
  return prose_ends_game_ && after_prose_.kind != Kind::end ? heading : comment;
}

// Finds the token that follows this run of prose, and whether the game ends there.
void RecordBuilder::look_past_prose(const Token& prose, Scanner scanner) {
  if (prose.begin < after_prose_.begin) return;  // This is still the same run of prose.
  prose_ends_game_ = false;
  for (after_prose_ = prose;
       after_prose_.kind == Kind::prose || after_prose_.kind == Kind::comment;) {
    if (after_prose_.kind == Kind::prose && !prose_ends_game_) {
      prose_ends_game_ =
          is_fence(after_prose_.text) || names_player(header_tags(after_prose_.text));
    }
    const Token next = scanner.next();
    after_prose_ = token_or_prose(next, scanner, next.number == 1 ? Doubt::none : Doubt::any_word);
  }
  prose_ends_game_ = prose_ends_game_ || after_prose_.kind == Kind::end ||
                     after_prose_.kind == Kind::tag || counts_from_one(after_prose_, scanner);
}

// Prose after the moves belongs to the next game, unless there is none or it is part of this one.
bool RecordBuilder::keeps_prose(const Token& token) const {
  const std::vector<Tag> header = header_tags(token.text);
  const bool last = after_prose_.kind == Kind::end && after_prose_.end <= begin_ + longest_record;
  if (last || token.begin == own_remark_) return true;
  if (is_fence(token.text) && !fenced_off_) return in_fence_ || !closed();
  if (previous_ == Kind::prose || names_player(header)) return false;
  if (!header.empty()) return header.front().name == "Result";
  // It may be this game's last move.
  return !closed() && token.line == previous_line_ + 1 && !setting_in(token.text, token.line) &&
         !holds_position(token.text) && !mentions_rules(token.text);
}

bool RecordBuilder::ends_before(const Token& token, Scanner& scanner) const {
  if (token.kind == Kind::end) return true;
  if (token.kind == Kind::comment) return false;
  if (token.kind == Kind::prose) return in_moves() && !keeps_prose(token);
  if (closed()) return token.kind != Kind::result;
  if (token.kind == Kind::tag) {
    // A square bracket within a line of moves is a fault of this game, and not the next one's tag.
    if (has_moves_ && !token.first_on_line && !begins_tag(scanner.from(token))) return false;
    return past_tags_ || (!record_.tags.empty() && token.text == record_.tags.front().name);
  }
  if (!has_moves_ || !counts_from_one(token, scanner)) return false;
  // A variation that is left open must not swallow the next game.
  const bool stands_apart = token.first_on_line || previous_ == Kind::result;
  return depth_ == 0 || (stands_apart && previous_ != Kind::open && !scanner.variation_closes());
}

void RecordBuilder::add(const Token& token) {
  const std::string_view from_here = text_.substr(token.begin);
  if (first_game_ && only_prose() && begins_numbers_in_brackets(from_here)) {
    refuse(ambiguous_numbers, Remedy::name_format);
  }
  if (opens_file() && !other_format(from_here).empty()) {
    refuse("this is not a game record: it is " + std::string(other_format(from_here)));
  }
  end_ = token.end;
  if (!token.fault.empty()) fail(token.fault, token.line);
  if (too_long()) return exceed(longest_record, "bytes", token.line);
  if (token.kind == Kind::comment) return add_comment(token);
  previous_ = token.kind;
  previous_line_ = token.line;
  if (token.kind == Kind::prose) return add_prose(token);
  if (record_.line == 0) record_.line = token.line;
  if (token.kind == Kind::tag && has_moves_) {
    return fail("the moves have a [, but comments go between { and }", token.line);
  }
  if (token.kind == Kind::tag) return add_tag(token);

  past_tags_ = true;
  if (token.kind == Kind::open || token.kind == Kind::close) {
    add_bracket(token);
  } else if (depth_ == 0 && token.kind == Kind::result) {
    add_result(token);
  } else if (token.kind == Kind::word) {
    add_word(token);
  }
}

std::optional<Record> RecordBuilder::finish() {
  if (depth_ > 0) fail("the moves have a ( that is never closed", variation_line_);
  if (only_prose() && !record_.error) return std::nullopt;
  if (opens_file() && too_long() && previous_ == Kind::prose) {
    refuse("this is not a game record: its first MiB holds no move");
  }
  if (opens_file() && has_position_) refuse(stray_position);
  if (!past_limit_) tree_.move_into(record_);
  if (!too_long()) record_.text = text_.substr(begin_, end_ - begin_);
  // Only a move number shows that the line before the first move was not itself a move.
  if (heading_ && !record_.moves.empty() && !record_.moves.front().number) {
    warn_of_skipped(*heading_);
  }
  if (!record_.tags.empty()) {
    for (Tag& comment : head_comments_) add_setting(std::move(comment));
  }
  for (Tag& tag : header_) {
    if (record_.tag(tag.name).line == 0) record_.tags.push_back(std::move(tag));
  }
  record_.settings = std::make_shared<const std::vector<Tag>>(std::move(settings_));
  const bool typed = options_.prose == Prose::refused && !has_commas_;
  if (options_.format != Format::playok && may_be_openspiel(record_, numbered_, typed)) {
    record_.error = {ambiguous_numbers, record_.moves.front().line, 0, Remedy::name_format};
    record_.moves.clear();
  }
  check_results();
  return std::move(record_);
}

void RecordBuilder::fail(const std::string& reason, int line) {
  if (record_.line == 0) record_.line = line;
  if (!record_.error) record_.error = {reason, line};
}

void RecordBuilder::exceed(std::size_t limit, const char* what, int line) {
  // A token that the limit cuts off looks malformed, so the limit is named instead.
  if (too_long()) record_.error.reset();
  if (record_.error) return;
  fail(beyond_limit(limit, what), line);
  past_limit_ = true;
}

// Rules in a comment at the head of a game are settings, since they may be meant for the whole
// file.
void RecordBuilder::add_comment(const Token& token) {
  if (record_.error) return;
  tree_.add_comment(token);
  const std::string text(text_.substr(token.begin, token.end - token.begin));
  if (in_moves() || !mentions_rules(text)) return;
  if (text.starts_with(';') || text.starts_with('%')) {
    add_setting({"", text, token.line});
  } else if (record_.tags.empty()) {
    head_comments_.push_back({"", text, token.line});
  }
}

void RecordBuilder::add_result(const Token& token) {
  if (record_.closing.empty() || record_.closing == "*") record_.closing = token.text;
  if (token.text != record_.closing && token.text != "*" && record_.warnings.empty()) {
    record_.warnings.push_back("the moves end in " + record_.closing + " and then in " +
                               token.text + "; the first is used");
  }
}

void RecordBuilder::add_tag(const Token& token) {
  if (record_.tags.size() == most_tags) exceed(most_tags, "tags", token.line);
  if (record_.error) return;
  const std::string english = english_tag_name(token.text);
  const std::string& name = english.empty() ? token.text : english;
  const Tag earlier = record_.tag(name);
  if (earlier.line == 0) {
    record_.tags.push_back({name, token.value, token.line});
  } else if (earlier.value != token.value) {
    fail("the tag " + quote(token.text) + " has two values", token.line);
  }
}

void RecordBuilder::add_bracket(const Token& token) {
  if (token.kind == Kind::open) {
    if (depth_++ == 0) variation_line_ = token.line;
    if (depth_ > deepest_variation) exceed(deepest_variation, "nested variations", token.line);
    if (!record_.error) tree_.open(token);
  } else {
    if (depth_ == 0) fail("the moves have a ) that was never opened", token.line);
    depth_ = std::max(depth_ - 1, 0);
    if (!record_.error) tree_.close(token);
  }
}

void RecordBuilder::add_word(const Token& token) {
  if (depth_ == 0 && token.number) numbered_ = true;
  if (depth_ == 0) number_waits_ = token.text.empty();
  if (depth_ == 0 && !token.text.empty()) {
    has_moves_ = true;
    if (token.before_comma) has_commas_ = true;
  }
  if (record_.error) return;
  tree_.add_word(token);
  // A move's marks are no token, but belong to the game's text.
  if (!tree_.main_line().empty()) end_ = std::max(end_, begin_ + tree_.main_line().back().end);
  if (tree_.main_line().size() > most_plies) exceed(most_plies, "plies", token.line);
}

void RecordBuilder::add_prose(const Token& token) {
  if (is_fence(token.text)) {
    in_fence_ = !in_fence_;
    fenced_off_ = in_moves();
  }
  if (is_decoration(token.text) || add_header(token)) return;
  // Sanmill's problem report repeats a later position of its game as an engine command.
  if (!settings_.empty() && token.text.starts_with("position ")) return;
  if (holds_position(token.text)) {
    if (opens_file() && has_position_) refuse(stray_position);  // It is a list of them.
    has_position_ = true;
    return fail(stray_position, token.line);
  }
  if (std::optional<Tag> setting = setting_in(token.text, token.line)) {
    return add_setting(std::move(*setting));
  }
  const bool continues_setting = !settings_.empty() && settings_.back().value.empty() &&
                                 settings_.back().line + 1 == token.line;
  if (continues_setting) {
    settings_.back().value = token.text;
  } else if (!in_moves() && mentions_rules(token.text)) {
    add_setting({"", token.text, token.line});
  } else {
    record_.prose += token.text + "\n";
  }
  const bool playing = in_moves() && !closed();
  if (token.text.starts_with('#') && !playing) return;  // It is plainly a comment.
  if (!in_moves()) heading_ = token;
  const std::vector<WrittenMove>& moves = tree_.main_line();
  const bool may_be_last_move = playing && !moves.empty() && token.line <= moves.back().line + 1;
  if (may_be_last_move || points_named_in(token.text) > (playing ? 0 : 1)) warn_of_skipped(token);
}

// Returns whether the line is a header of this game. A result before the players' names, or a name
// after the moves, may be about another game.
bool RecordBuilder::add_header(const Token& token) {
  const std::vector<Tag> tags = header_tags(token.text, token.line);
  if (tags.empty() || header_.size() >= most_tags) return false;
  const bool is_result = tags.front().name == "Result";
  if (in_moves() ? !is_result : is_result && !names_player(header_)) return false;
  header_.insert(header_.end(), tags.begin(), tags.end());
  heading_.reset();
  return true;
}

void RecordBuilder::add_setting(Tag setting) {
  if (settings_.size() == most_tags) return exceed(most_tags, "settings", setting.line);
  settings_.push_back(std::move(setting));
}

void RecordBuilder::warn_of_skipped(const Token& prose) {
  if (!record_.warnings.empty()) return;
  record_.warnings.push_back("line " + std::to_string(prose.line) + ", " + quote(prose.text) +
                             ", was not read as moves");
}

void RecordBuilder::check_results() {
  const std::string written(trimmed(record_.tag("Result").value));
  const std::string tagged = plain_result(written);
  if (tagged.empty() && !written.empty() && written != "?") {
    record_.warnings.push_back("the Result tag, " + quote(written) + ", is not understood");
  } else if (!record_.closing.empty() && record_.closing != "*" &&
             record_.closing != record_.result()) {
    record_.warnings.push_back("the Result tag says " + tagged + ", but the moves end in " +
                               record_.closing + "; the tag is used");
  }
}

}  // namespace merels
