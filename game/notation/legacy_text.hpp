// Makes UTF-8 of a list of moves, which programs hand over in whatever 8-bit encoding they have.
// Files are decoded by iconv in system/io, but libmerels must not depend on iconv.
#pragma once

#include <string>
#include <string_view>

namespace merels {

// Keeps what is UTF-8, and reads any other byte as Windows-1252, which includes Latin-1. CRLF and
// CR become LF. Byte-order marks and Ctrl-Z, with which DOS ends a file, are dropped.
std::string decode_legacy_text(std::string_view bytes);

}  // namespace merels
