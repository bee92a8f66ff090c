// A tree of the opening: all its sound moves, or one side's repertoire.
#pragma once

#include <optional>
#include <vector>

#include "study/explain/explanation.hpp"
#include "system/loop.hpp"

namespace merels {

struct TreeRequest {
  Position start = {};
  std::vector<Move> moves = {};     // lead from `start` to the root
  std::optional<int> depth = {};    // in plies from the root; by default a tree of a few pages
  std::optional<Colour> side = {};  // whose repertoire it is

  [[nodiscard]] Position root() const {
    Position position = start;
    for (const Move& move : moves) position = play(position, move);
    return position;
  }
};

// A position, and the move that leads to it. Other nodes are named by their place in the tree's
// list.
struct OpeningNode {
  Position position = {};
  Outcome outcome = Outcome::unknown;  // for the side that has moved
  int ply = 0;                         // from the root
  std::size_t parent = 0;
  Move move = {};
  std::vector<Move> mirrors = {};  // the parent's other moves that lead to the same class
  std::vector<std::size_t> children = {};

  std::optional<std::size_t> same_as = {};       // the node of this class from which play goes on
  std::optional<ExplainedLine> refutation = {};  // if the move is a mistake that loses
  std::vector<Move> losing_replies = {};         // after a move that draws
};

struct OpeningTree {
  Rules rules;
  TreeRequest request;             // with its depth
  std::vector<OpeningNode> nodes;  // ply by ply, and so the root first

  // The moves from the request's start to a node.
  [[nodiscard]] std::vector<Move> line_to(std::size_t node) const;

  // The plies before a node's position, from White's first move if the tree begins at the start.
  [[nodiscard]] std::size_t plies_before(const OpeningNode& node) const;

  // The moves in the tree, with the first of each refutation.
  [[nodiscard]] std::size_t size() const;
};

// Throws MissingTableError, or a bad-input Error if the tree is too large for a record. The tree
// does not depend on the loop.
OpeningTree opening_tree(const Database& database, TreeRequest request, Loop loop);

}  // namespace merels
