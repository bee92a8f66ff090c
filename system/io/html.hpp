// Builds HTML and SVG so that text can never become markup.
#pragma once

#include <fmt/core.h>

#include <concepts>
#include <string>
#include <string_view>

namespace merels {

// Text that is part of the program. Only a constant converts to this, so no user's text can.
struct Markup {
  // NOLINTNEXTLINE(google-explicit-constructor): a literal is to stand for its markup.
  consteval Markup(const char* literal) : text(literal) {}

  std::string_view text;
};

class Html {
 public:
  Html() = default;

  // Markup that stands as it is.
  explicit Html(Markup markup) : source_(markup.text) {}

  // Puts the parts in place of each {} in the markup, as fmt::format does. Every part but a number
  // or another Html is escaped, for the content of an element or for an attribute in quotes.
  template <class... Parts>
  explicit Html(Markup markup, const Parts&... parts)
      : source_(fmt::format(fmt::runtime(markup.text), as_source(parts)...)) {}

  Html& operator+=(const Html& more) {
    source_ += more.source_;
    return *this;
  }

  [[nodiscard]] const std::string& source() const { return source_; }

 private:
  static std::string as_source(std::string_view text);
  static std::string as_source(const Html& html) { return html.source_; }
  static std::string as_source(char letter) { return as_source(std::string_view(&letter, 1)); }

  template <class Number>
  requires std::integral<Number> || std::floating_point<Number>
  static Number as_source(Number number) { return number; }

  std::string source_;
};

}  // namespace merels
