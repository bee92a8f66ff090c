#include "game/notation/remarks.hpp"

#include <array>

#include "system/text.hpp"

namespace merels {
namespace {

constexpr std::array<Brackets, 5> wide_brackets = {
    {{"（", "）"}, {"【", "】"}, {"［", "］"}, {"｛", "｝"}, {"〔", "〕"}}};

// The first bytes of all that can begin a remark.
constexpr ByteSet remark_openers("({;#/\xE3\xEF");

// What closes the bracket at the front of `text`. Empty if there is none.
std::string_view closing_bracket(std::string_view text) {
  if (text.front() == '(') return ")";
  if (text.front() == '{') return "}";
  const Brackets* const wide = wide_brackets_at(text);
  return wide != nullptr ? wide->closing : "";
}

bool remark_runs_from(std::string_view line, std::size_t at) {
  const char next = at + 1 < line.size() ? line[at + 1] : ' ';
  if (line[at] == ';') return at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t' || next == ' ';
  return line[at] == '#' || (line[at] == '/' && next == '/');
}

}  // namespace

const Brackets* wide_brackets_at(std::string_view text) {
  if (text.empty() || (text[0] & 0x80) == 0) return nullptr;
  for (const Brackets& pair : wide_brackets) {
    if (text.starts_with(pair.opening)) return &pair;
  }
  return nullptr;
}

std::string without_remarks(std::string_view line) {
  const auto may_open = [](char c) { return remark_openers.has(c); };
  std::string kept;
  std::size_t begin = 0;  // of what is not yet in `kept`
  std::size_t at = 0;
  while ((at = std::find_if(line.begin() + at, line.end(), may_open) - line.begin()) <
             line.size() &&
         !remark_runs_from(line, at)) {
    const std::string_view closing = closing_bracket(line.substr(at));
    if (closing.empty()) {
      ++at;
    } else if (const std::size_t end = line.find(closing, at); end != std::string_view::npos) {
      kept.append(line.substr(begin, at - begin)) += ' ';
      begin = at = end + closing.size();
    } else {
      at = line.size();  // A bracket that is never closed stays, for the reader to refuse.
    }
  }
  const std::string_view last = line.substr(begin, at - begin);
  return std::string(trimmed(kept.empty() ? last : kept.append(last)));
}

}  // namespace merels
