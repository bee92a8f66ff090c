// Turns bytes into UTF-8 text, for every way into the program and the library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "system/charset.hpp"

namespace merels {

// What becomes of the bytes of an 8-bit text that are not UTF-8.
enum class LegacyBytes : std::uint8_t {
  keep,          // for text that is only written back, so that every 8-bit encoding survives
  windows_1252,  // for text that must be UTF-8; this encoding includes Latin-1
};

// Decodes a text piece by piece. Lines may end in LF, CRLF or CR, and come out with LF.
class Decoder {
 public:
  // Without a `charset`, the first bytes choose among UTF-8, UTF-16 and UTF-32.
  explicit Decoder(LegacyBytes legacy, std::optional<Charset> charset = {})
      : legacy_(legacy), charset_(charset) {}

  // An unfinished character waits for the next piece, unless this is the `last`. One that is
  // invalid becomes U+FFFD.
  std::string decode(std::string_view piece, bool last);

  // The same, but throws Error if the bytes are not text, or if they end within a character.
  std::string decode_checked(std::string_view piece, bool last);

 private:
  std::string convert(Charset charset, bool last);
  void normalise(std::string& text);

  LegacyBytes legacy_;
  std::optional<Charset> charset_;
  Converter converter_;  // Each is opened when it is first needed.
  Converter legacy_converter_;
  std::string undecoded_;
  bool at_start_ = true;
  bool after_cr_ = false;
};

// Decodes a whole file. Throws Error if it is not text.
inline std::string decode_file(std::string_view bytes) {
  return Decoder(LegacyBytes::windows_1252).decode_checked(bytes, true);
}

// Decodes UTF-8 or Windows-1252, such as a list of moves or a cell of a batch.
inline std::string decode_8_bit(std::string_view bytes) {
  return Decoder(LegacyBytes::windows_1252, Charset::utf8).decode(bytes, true);
}

}  // namespace merels
