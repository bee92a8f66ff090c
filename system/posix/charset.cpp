#include "system/charset.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <memory>
#include <new>
#include <system_error>
#include <type_traits>

#include "system/error.hpp"

namespace merels {

Converter converter_from(Charset charset) {
  constexpr std::array names = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "CP1252"};
  const char* const name = names.at(static_cast<std::size_t>(charset));
  // UTF-8 is only checked, and is then copied. glibc finds all its faults only on the way to
  // UTF-16.
  const bool copies = charset == Charset::utf8;
  const std::string target = copies ? "UTF-16LE" : "UTF-8";
  iconv_t opened = ::iconv_open(target.c_str(), name);
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): the failure value is (iconv_t)-1.
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    if (errno == ENOMEM) throw std::bad_alloc();
    const std::string cause = std::generic_category().message(errno);
    throw Error(Fault::system,
                std::string("iconv cannot convert ") + name + " to " + target + ": " + cause);
  }
  const std::shared_ptr<std::remove_pointer_t<iconv_t>> converter(opened, ::iconv_close);
  return [converter, copies](std::string_view& bytes, std::string& text) {
    std::array<char, 1024> buffer = {};
    for (bool full = true; full;) {
      // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): iconv() only reads its input.
      char* in = const_cast<char*>(bytes.data());
      char* out = buffer.data();
      std::size_t unread = bytes.size();
      std::size_t room = buffer.size();
      full = ::iconv(converter.get(), &in, &unread, &out, &room) == SIZE_MAX && errno == E2BIG;
      const std::size_t used = bytes.size() - unread;
      text += copies ? bytes.substr(0, used) : std::string_view(buffer.data(), out);
      bytes.remove_prefix(used);
    }
  };
}

}  // namespace merels
