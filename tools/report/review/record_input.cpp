#include "tools/report/review/record_input.hpp"

#include "system/io/text_input.hpp"

namespace merels {

RecordReader records_in_file(const std::string& path, Format format) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  return RecordReader(text_pieces(path, most_bytes), {.format = format, .extra = &nmm_llm_records});
}

RecordReader records_in_bytes(std::string_view bytes, Format format) {
  return RecordReader(decode_file(bytes), {.format = format, .extra = &nmm_llm_records});
}

}  // namespace merels
