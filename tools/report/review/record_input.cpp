#include "tools/report/review/record_input.hpp"

#include "system/io/text_input.hpp"

namespace merels {

Option format_option() {
  return {"--format", "NAME", "Such as openspiel or playok, where the text does not tell"};
}

Format given_format(const Arguments& arguments) {
  return format_named(arguments.text(format_option().name).value_or(""));
}

RecordReader records_in_file(const std::string& path, Format format) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  return RecordReader(text_pieces(path, most_bytes), {.format = format, .extra = &nmm_llm_records});
}

RecordReader records_in_bytes(std::string_view bytes, Format format) {
  return RecordReader(decode_file(bytes), {.format = format, .extra = &nmm_llm_records});
}

}  // namespace merels
