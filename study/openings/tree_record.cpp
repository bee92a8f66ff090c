#include "study/openings/tree_record.hpp"

#include <algorithm>

#include "db/index/symmetry.hpp"
#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "game/records/rule_statement.hpp"

namespace merels {
namespace {

// The most plies of each refutation with which a record can be read back whole.
std::size_t longest_written_refutation(const OpeningTree& tree) {
  const auto plies_with = [&](std::size_t longest) {
    std::size_t plies = tree.nodes.size() - 1;
    for (const OpeningNode& node : tree.nodes) {
      if (node.refutation) plies += std::min(longest, node.refutation->moves.size());
    }
    return plies;
  };
  if (plies_with(SIZE_MAX) <= most_plies) return SIZE_MAX;
  // An odd number of plies ends with the winner's move.
  std::size_t longest = 1;
  while (plies_with(longest + 2) <= most_plies) longest += 2;
  return longest;
}

// The repertoire's move in a node's position.
std::optional<Move> answer_to(const OpeningTree& tree, const OpeningNode& node) {
  if (node.refutation && !node.refutation->moves.empty()) return node.refutation->moves.front();
  if (node.position.turn != tree.request.side || node.children.empty()) return std::nullopt;
  return tree.nodes[node.children.front()].move;
}

// The move that does in a mirror image of a position what `move` does there: itself, if it can.
Move image_of(const Rules& rules, const Move& move, const Position& position,
              const Position& mirrored) {
  const auto key = [&](const Position& from, const Move& made) {
    return symmetry_key(rules.board(), play(from, made));
  };
  std::vector<Move> images = legal_moves(rules, mirrored);
  std::erase_if(images, [&](const Move& it) { return key(mirrored, it) != key(position, move); });
  return std::ranges::count(images, move) > 0 ? move : images.front();
}

// Each variation begins a line of text, indented by its depth:
//
//     1. d6 f4 2. a7
//       (2. d7 d5)
//       (2. g7? {Black's f6 makes two threats at once, ...} 2... f6 3. b6 f2xg7)
//     2... d2
class TreeWriter {
 public:
  explicit TreeWriter(const OpeningTree& tree)
      : tree_(tree), rules_(tree.rules), longest_refutation_(longest_written_refutation(tree)) {}

  std::string text() && {
    const TreeRequest& request = tree_.request;
    text_ = "[Event \"" + tree_title(tree_) + "\"]\n[" + own_rules_tag + " \"" + describe(rules_) +
            "\"]\n";
    if (request.start != start_position(rules_)) {
      text_ += "[FEN \"" + fen(rules_, request.start) + "\"]\n";
    }
    text_ += "\n";
    add_moves(request.start, request.moves, request.start.turn);
    add_comment(remarks(tree_.nodes[0]));
    add_continuation(0, 0);
    add_word("*");
    return std::move(text_) + "\n";
  }

 private:
  void add_continuation(std::size_t node, int depth) {
    for (; !tree_.nodes[node].children.empty(); node = tree_.nodes[node].children.front()) {
      const std::vector<std::size_t>& children = tree_.nodes[node].children;
      add_node(children.front());
      for (const std::size_t other : std::span(children).subspan(1)) {
        begin_line(depth + 1);
        text_ += '(';
        add_node(other);
        add_continuation(other, depth + 1);
        text_ += ')';
      }
      if (children.size() > 1) line_to_begin_ = depth;
    }
    const OpeningNode& last = tree_.nodes[node];
    if (last.refutation) add_refutation(last, last.refutation->moves);
    line_to_begin_.reset();
  }

  void add_node(std::size_t index) {
    const OpeningNode& node = tree_.nodes[index];
    const OpeningNode& parent = tree_.nodes[node.parent];
    add_moves(parent.position, {node.move}, tree_.plies_before(parent));
    if (node.outcome < opposite(parent.outcome)) text_ += '?';
    add_comment(remarks(node));
  }

  void add_refutation(const OpeningNode& node, std::vector<Move> moves) {
    const std::size_t whole = moves.size();
    moves.resize(std::min(whole, longest_refutation_));
    add_moves(node.position, moves, tree_.plies_before(node));
    if (moves.size() < whole) add_comment("And so on.");
  }

  [[nodiscard]] std::string remarks(const OpeningNode& node) const {
    std::string text;
    const auto add = [&](const std::string& sentence) {
      text.append(text.empty() || sentence.empty() ? "" : " ").append(sentence);
    };
    if (!node.mirrors.empty()) add("Likewise " + mirrors_text(tree_, node) + ".");
    add(verdict_text(tree_, node));
    if (node.refutation) add(node.refutation->reason.sentence);
    if (node.same_as) {
      const bool mirrored = tree_.nodes[*node.same_as].position.stones != node.position.stones;
      const Position& start = tree_.request.start;
      const std::vector<Move> line = tree_.line_to(*node.same_as);
      add((mirrored ? "Mirrors " : "Transposes to ") +
          (line.empty() ? "the first position"
                        : numbered_line(line_names(rules_, start, line), start.turn)) +
          ".");
    } else if (node.children.empty() || !tree_.request.side) {
      add(traps_text(rules_, node));
    }
    return text;
  }

  void add_moves(const Position& start, const std::vector<Move>& moves, std::size_t plies_before) {
    for (const std::string& name : line_names(rules_, start, moves)) {
      if (line_to_begin_) begin_line(*line_to_begin_);
      if (plies_before % 2 == 0 || interrupted_) add_word(ply_number(plies_before));
      add_word(name);
      interrupted_ = false;
      ++plies_before;
    }
  }

  void add_comment(const std::string& comment) {
    if (comment.empty()) return;
    add_word("{" + comment + "}");
    interrupted_ = true;
  }

  void add_word(const std::string& word) {
    if (std::string_view("\n (").find(text_.back()) == std::string_view::npos) text_ += ' ';
    text_ += word;
  }

  void begin_line(int depth) {
    text_.append("\n").append(std::size_t{2} * depth, ' ');
    interrupted_ = true;
    line_to_begin_.reset();
  }

  const OpeningTree& tree_;
  const Rules& rules_;
  std::size_t longest_refutation_;
  std::string text_;
  bool interrupted_ = true;           // whether Black's next move needs its number
  std::optional<int> line_to_begin_;  // the depth at which a line goes on after its variations
};

}  // namespace

std::string tree_title(const OpeningTree& tree) {
  const auto& [start, moves, depth, side] = tree.request;
  std::string title = side ? "A repertoire for " + colour_name(*side) : "The sound moves";
  if (moves.empty()) return title;
  return title + " after " + numbered_line(line_names(tree.rules, start, moves), start.turn);
}

std::string mirrors_text(const OpeningTree& tree, const OpeningNode& node) {
  const Rules& rules = tree.rules;
  const Position& before = tree.nodes[node.parent].position;
  const std::optional<Move> answer = answer_to(tree, node);
  std::vector<std::string> names = choice_names(rules, before, node.mirrors);
  for (std::size_t i = 0; answer && i < names.size(); ++i) {
    const Position mirrored = play(before, node.mirrors[i]);
    const Move image = image_of(rules, *answer, node.position, mirrored);
    if (image != *answer) names[i] += " (answer " + move_name(rules, mirrored, image) + ")";
  }
  return listed(names, "and");
}

std::string verdict_text(const OpeningTree& tree, const OpeningNode& node) {
  if (node.ply > 0) {
    const bool was_won = tree.nodes[node.parent].outcome == Outcome::loss;
    return was_won && node.outcome == Outcome::draw ? "This only draws." : "";
  }
  if (node.children.empty()) return "The game is over.";
  if (node.outcome == Outcome::draw) return "";
  const Colour turn = node.position.turn;
  return colour_name(node.outcome == Outcome::loss ? turn : opponent(turn)) +
         " wins with best play.";
}

std::string traps_text(const Rules& rules, const OpeningNode& node) {
  if (node.losing_replies.empty()) return "";
  const std::vector<Move> holding = other_moves(rules, node.position, node.losing_replies);
  if (holding.size() < node.losing_replies.size()) {
    return "Now only " + listed(choice_names(rules, node.position, holding), "and") +
           (holding.size() == 1 ? " holds." : " hold.");
  }
  return "Now " + listed(choice_names(rules, node.position, node.losing_replies), "and") +
         (node.losing_replies.size() == 1 ? " loses." : " lose.");
}

std::string tree_record(const OpeningTree& tree) { return TreeWriter(tree).text(); }

TreeRequest tree_after(const Rules& rules, const Position& start, std::string_view moves) {
  Game game = replay_list(rules, start, moves);
  if (game.positions.back().pending_captures > 0) {
    refuse("a mill has been closed, so name the stone that it takes, as in g7xf4");
  }
  return {start, std::move(game.moves)};
}

}  // namespace merels
