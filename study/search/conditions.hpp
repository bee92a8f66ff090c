// The conditions of a search or a sample, in the one form that the command line, C and Python all
// give them: as texts with names, such as "subspace=5-4 dtc=20- zugzwang".
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "study/search/filter.hpp"
#include "system/named_values.hpp"

namespace merels {

struct Condition {
  std::string name;
  std::string syntax;  // what help calls the value; empty if the condition takes none
  std::string help;
};

// The conditions that searches and samples share, and then `more`.
std::vector<Condition> filter_conditions(const std::vector<Condition>& more);

// Splits a text into its conditions. Throws a bad-input Error for one that is not `known`.
NamedValues parse_conditions(std::string_view text, const std::vector<Condition>& known);

// Reads a condition such as "value=win".
std::optional<Outcome> read_outcome(const NamedValues& conditions, const std::string& name);

// Reads the shared conditions. Throws a bad-input Error for one that makes no sense.
Filter read_filter(const Rules& rules, const NamedValues& conditions);

// The subspaces that a list such as "5-4-1-1,7-4,*-3" names. A * stands for any count, and two
// counts for empty hands. Throws a bad-input Error if an entry names no subspace of the game.
std::set<Subspace> subspaces_named(const Rules& rules, std::string_view list);

inline constexpr std::string_view every_subspace = "*-*-*-*";

// Keeps the subspaces of the moving phase, or those of the placing phase.
void keep_phase(std::set<Subspace>& subspaces, bool moving);

}  // namespace merels
