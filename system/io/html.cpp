#include "system/io/html.hpp"

#include "system/text.hpp"

namespace merels {

std::string Html::as_source(std::string_view text) {
  std::string source;
  for (const char c : printable(text)) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      source += c;
    } else {
      source += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return source;
}

}  // namespace merels
