// Opens game records in any format, for every command and route that reads them.
#pragma once

#include <string>
#include <string_view>

#include "game/notation/format.hpp"
#include "game/records/record.hpp"

namespace merels {

// "-" is standard input. The Errors of these functions and of their readers do not name the file.
RecordReader records_in_file(const std::string& path, Format format);
RecordReader records_in_bytes(std::string_view bytes, Format format);

// The format that the program reads beside those of the library.
extern const RecordFormat nmm_llm_records;

}  // namespace merels
