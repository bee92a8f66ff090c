// An opening tree as JSON, and as a sheet to print. docs/openings.md describes both.
#pragma once

#include <string>

#include "study/openings/tree.hpp"
#include "system/io/html.hpp"

namespace merels {

// One object, on one line.
std::string tree_json(const OpeningTree& tree);

Html tree_html(const OpeningTree& tree);

}  // namespace merels
