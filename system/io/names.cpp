#include "system/io/names.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <new>
#include <string>

#include "system/spellings.hpp"

namespace merels {
namespace {

using CodePoint = utf8proc_int32_t;

// Word processors and web pages put other spaces where a plain one was typed.
CodePoint plain_space(CodePoint point, void* /*unused*/) {
  const utf8proc_category_t category = utf8proc_category(point);
  const bool blank = category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
                     category == UTF8PROC_CATEGORY_ZP;
  return blank ? ' ' : point;
}

// Unicode keeps apart the marks that people type for an apostrophe or a quotation mark. It also
// pairs the Turkish dotted and dotless i with their capitals only in a text that is known as
// Turkish.
CodePoint plain_form(CodePoint point, void* /*unused*/) {
  const auto is_among = [&](std::u32string_view points) {
    return points.find(static_cast<char32_t>(point)) != std::u32string_view::npos;
  };
  if (is_among(U"`´ʹʻʼʽ‘’‚‛′")) return '\'';
  if (is_among(U"“”„‟«»″")) return '"';
  return is_among(U"İı") ? 'i' : point;
}

// Replaces each character, and then applies utf8proc's options. Text that is not UTF-8 is
// unchanged.
std::string mapped(std::string_view text, utf8proc_custom_func replace, unsigned options = 0) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                          &bytes, static_cast<utf8proc_option_t>(options), replace, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

}  // namespace

std::string tidy_name(std::string_view name) { return single_spaced(mapped(name, plain_space)); }

// Composing comes first, so that plain_form() sees whole letters. UTF8PROC_LUMP unites the dashes.
std::string name_key(std::string_view name) {
  const std::string composed = mapped(name, nullptr, UTF8PROC_COMPOSE | UTF8PROC_IGNORE);
  return tidy_name(mapped(composed, plain_form,
                          UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_LUMP));
}

bool same_name(std::string_view first, std::string_view second) {
  return name_key(first) == name_key(second);
}

}  // namespace merels
