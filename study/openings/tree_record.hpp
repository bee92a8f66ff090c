// Writes an opening tree as a record with variations, and the words that go with it.
#pragma once

#include <string>

#include "study/openings/tree.hpp"

namespace merels {

// "A repertoire for Black after 1. d6"
std::string tree_title(const OpeningTree& tree);

// The mirror images of a node's move, each with its own answer if that differs: "c5 (answer d7)".
std::string mirrors_text(const OpeningTree& tree, const OpeningNode& node);

// Says so if the root is not a draw that goes on, or if a node's move gives a win away for a draw.
std::string verdict_text(const OpeningTree& tree, const OpeningNode& node);

// "Now a7 and g7 lose." or "Now only d2 holds.", or nothing if the node has no losing replies.
std::string traps_text(const Rules& rules, const OpeningNode& node);

// Where the tree has too many plies for a record, the longest refutations are cut short.
std::string tree_record(const OpeningTree& tree);

// The tree that follows a list of `moves` such as "1. d6 f4". Throws an Error that names an illegal
// or unfinished one.
TreeRequest tree_after(const Rules& rules, const Position& start, std::string_view moves);

}  // namespace merels
