#include "system/misspelling.hpp"

#include <algorithm>
#include <cstddef>

#include "system/text.hpp"

namespace merels {
namespace {

std::string bare_word(std::string_view word) {
  return lower_case(word.substr(std::min(word.find_first_not_of('-'), word.size())));
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  // edits[i][j] is the distance between the first i letters of a and the first j of b.
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) edits[i][0] = i;
  for (std::size_t j = 0; j <= b.size(); ++j) edits[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      edits[i][j] =
          std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

std::optional<std::string> closest_word(std::string_view typed,
                                        const std::vector<std::string>& known) {
  const std::string word = bare_word(typed);
  std::optional<std::string> closest;
  std::vector<std::string> completions;
  // One error in three letters is allowed. That is an estimate: more would suggest unrelated words.
  std::size_t too_many = word.size() / 3 + 1;
  for (const std::string& candidate : known) {
    const std::string bare = bare_word(candidate);
    if (!word.empty() && bare.starts_with(word)) completions.push_back(candidate);
    if (word.size() >= bare.size() + too_many) continue;
    if (const std::size_t edits = edit_distance(word, bare); edits < too_many) {
      too_many = edits;
      closest = candidate;
    }
  }
  if (!closest && completions.size() == 1) return completions.front();
  return closest;
}

}  // namespace merels
