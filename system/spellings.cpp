#include "system/spellings.hpp"

#include <cctype>

#include "system/text.hpp"

namespace merels {

bool is_any(std::string_view text, std::string_view list) {
  return !find_spelling(list, [&](auto spelling) { return text == spelling; }).empty();
}

bool contains_any(std::string_view text, std::string_view list) {
  return !find_spelling(list, [&](auto part) { return text.find(part) < text.size(); }).empty();
}

bool starts_with_any(std::string_view text, std::string_view list) { return take_any(text, list); }

bool ends_with_any(std::string_view text, std::string_view list) {
  return !find_spelling(list, [&](auto ending) { return text.ends_with(ending); }).empty();
}

bool take_any(std::string_view& text, std::string_view list) {
  const std::string_view found =
      find_spelling(list, [&](auto front) { return text.starts_with(front); });
  text.remove_prefix(found.size());
  return !found.empty();
}

void respell(std::string& text, std::string_view list, std::string_view plain) {
  find_spelling(list, [&](std::string_view spelling) {
    std::string changed;
    std::size_t done = 0;
    for (std::size_t at = text.find(spelling); at < text.size(); at = text.find(spelling, done)) {
      changed.append(text, done, at - done).append(plain);
      done = at + spelling.size();
    }
    if (done > 0) text.replace(0, done, changed);
    return false;  // Go on to the next spelling.
  });
}

std::string letters_of(std::string_view text) {
  std::string letters = lower_case(text);
  std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
  return letters;
}

std::string single_spaced(std::string_view text) {
  std::string line;
  for (const std::string_view word : words(text)) line.append(line.empty() ? "" : " ").append(word);
  return line;
}

}  // namespace merels
