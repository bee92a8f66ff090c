#include <map>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "study/openings/tree_record.hpp"
#include "system/text.hpp"
#include "tools/report/diagram.hpp"
#include "tools/report/openings/tree_report.hpp"
#include "tools/report/printed_page.hpp"

namespace merels {
namespace {

constexpr Markup tree_style = R"(
article { display: flex; flex-wrap: wrap; gap: 1mm 5mm; margin-bottom: 5mm; break-inside: avoid }
article h2 { width: 100% }
article > div { width: 44mm; font-size: 8pt; text-align: center }
table { flex: 1 1 90mm; align-self: start; border-collapse: collapse; font-size: 9pt }
th, td { padding: .3mm 2mm .3mm 0; border-top: .1mm solid #bbb; text-align: left; vertical-align: top }
th { width: 1%; white-space: nowrap }
th small { display: block; min-width: 24mm; font-weight: normal; white-space: normal }
a { color: inherit }
)";

// The sheet has a numbered diagram for each position with a choice of moves, and a row for each of
// those moves. In a repertoire, the row has the answer too.
class TreeSheet {
 public:
  explicit TreeSheet(const OpeningTree& tree) : tree_(tree), rules_(tree.rules) { number_from(0); }

  [[nodiscard]] Html diagrams() const {
    Html html;
    for (const std::size_t node : shown_) html += diagram_html(node);
    return html;
  }

 private:
  void number_from(std::size_t index) {
    const OpeningNode& node = tree_.nodes[index];
    if (index == 0 || (!node.children.empty() && node.position.turn != tree_.request.side)) {
      shown_.push_back(index);
      numbers_[index] = shown_.size();
    }
    for (const std::size_t child : node.children) number_from(child);
  }

  [[nodiscard]] Html diagram_html(std::size_t index) const {
    const OpeningNode& node = tree_.nodes[index];
    const Position& start = tree_.request.start;
    const std::string line =
        numbered_line(line_names(rules_, start, tree_.line_to(index)), start.turn);
    Html rows;
    for (const std::size_t child : node.children) rows += row_html(child);
    if (!tree_.request.side && !node.losing_replies.empty()) {
      rows += Html("<tr><th>Losing</th><td>{}</td></tr>\n",
                   names_html(node.position, node.losing_replies));
    }
    return Html(
        "<article id=\"{0}\"><h2>({0}) {1}</h2>"
        "<div>{2}<br>{3}</div><table>\n{4}</table></article>\n",
        numbers_.at(index), with_whole_moves(line.empty() ? "The first position" : line),
        diagram_svg(rules_, node.position, node.move), hands_text(node.position), rows);
  }

  [[nodiscard]] Html row_html(std::size_t index) const {
    const OpeningNode& node = tree_.nodes[index];
    Html rest;
    if (node.refutation) {
      rest = refutation_html(node, *node.refutation);
    } else if (node.position.turn == tree_.request.side && !node.children.empty()) {
      const std::size_t answer = node.children.front();
      rest = Html("{} <b>{}</b> {}", verdict_text(tree_, node), name_html(answer),
                  onward_html(answer));
    } else {
      rest = onward_html(index);
    }
    const Html mirrors = node.mirrors.empty() ? Html()
                                              : Html("<small>= {}</small>",
                                                     with_whole_moves(mirrors_text(tree_, node)));
    return Html("<tr><th>{}{}</th><td>{}</td></tr>\n", name_html(index), mirrors, rest);
  }

  // The answer comes first and in bold, as in the other rows.
  [[nodiscard]] Html refutation_html(const OpeningNode& node, const ExplainedLine& line) const {
    if (line.moves.empty()) return {};
    const std::size_t plies = tree_.plies_before(node);
    const std::string answer =
        ply_number(plies) + " " + move_name(rules_, node.position, line.moves.front());
    return Html(
        "<b>{}</b> wins.{}", with_whole_moves(answer),
        paragraphs_html({line_paragraph(rules_, node.position, line, plies, Length::brief)}));
  }

  // Where the sheet goes on, or else the traps at its end.
  [[nodiscard]] Html onward_html(std::size_t index) const {
    const OpeningNode& node = tree_.nodes[index];
    const std::size_t target = node.same_as.value_or(index);
    if (const auto number = numbers_.find(target); number != numbers_.end()) {
      const bool mirrored = tree_.nodes[target].position.stones != node.position.stones;
      return Html("<a href=\"#{0}\">See ({0}){1}.</a>", number->second,
                  mirrored ? ", mirrored" : "");
    }
    return with_whole_moves(traps_text(rules_, node));
  }

  [[nodiscard]] Html name_html(std::size_t index) const {
    const OpeningNode& node = tree_.nodes[index];
    const OpeningNode& parent = tree_.nodes[node.parent];
    return with_whole_moves(ply_number(tree_.plies_before(parent)) + " " +
                            move_name(rules_, parent.position, node.move) +
                            (node.outcome < opposite(parent.outcome) ? "?" : ""));
  }

  [[nodiscard]] Html names_html(const Position& position, const std::vector<Move>& moves) const {
    return with_whole_moves(listed(choice_names(rules_, position, moves), "and"));
  }

  const OpeningTree& tree_;
  const Rules& rules_;
  std::vector<std::size_t> shown_;              // the nodes with a diagram, in the sheet's order
  std::map<std::size_t, std::size_t> numbers_;  // of those diagrams, by node
};

}  // namespace

Html tree_html(const OpeningTree& tree) {
  const std::string title = tree_title(tree);
  return Html(
      "{}<section><header><h1>{}</h1><p>{} {} Moves after = lead to a mirror image: the board is "
      "turned or reflected, perhaps with the inner and outer ring exchanged. Rules: {}.</p>"
      "</header>\n{}</section>\n{}",
      page_beginning(title, tree_style), title, verdict_text(tree, tree.nodes.front()),
      tree.request.side ? "Each row has a move and your answer. A move with ? is a mistake."
                        : "Each row has a move that keeps the value.",
      describe(tree.rules), TreeSheet(tree).diagrams(), page_end());
}

}  // namespace merels
