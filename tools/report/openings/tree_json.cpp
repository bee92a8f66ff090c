#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/text.hpp"
#include "tools/report/explanation_json.hpp"
#include "tools/report/openings/tree_report.hpp"

namespace merels {
namespace {

Json line_json(const OpeningTree& tree, std::size_t node) {
  return line_names(tree.rules, tree.request.start, tree.line_to(node));
}

Json branches_json(const OpeningTree& tree, const OpeningNode& parent) {
  const Rules& rules = tree.rules;
  Json branches = Json::array();
  for (const std::size_t child : parent.children) {
    const OpeningNode& node = tree.nodes[child];
    Json branch = {{"move", move_name(rules, parent.position, node.move)},
                   {"mirrors", choice_names(rules, parent.position, node.mirrors)},
                   {"position", fen(rules, node.position)},
                   {"value", to_string(node.outcome)}};
    if (node.same_as) branch["transposes_to"] = line_json(tree, *node.same_as);
    if (node.refutation) add_line(branch, "refutation", rules, node.position, *node.refutation);
    if (!node.losing_replies.empty()) {
      branch["losing"] = choice_names(rules, node.position, node.losing_replies);
    }
    branch["branches"] = branches_json(tree, node);
    branches.push_back(std::move(branch));
  }
  return branches;
}

}  // namespace

std::string tree_json(const OpeningTree& tree) {
  const OpeningNode& root = tree.nodes.front();
  const std::optional<Colour> side = tree.request.side;
  return json_text({{"rules", describe(tree.rules)},
                    {"moves", line_json(tree, 0)},
                    {"position", fen(tree.rules, root.position)},
                    {"value", to_string(opposite(root.outcome))},
                    {"for", side ? Json(lower_case(colour_name(*side))) : Json()},
                    {"depth", or_null(tree.request.depth)},
                    {"size", tree.size()},
                    {"branches", branches_json(tree, root)}});
}

}  // namespace merels
