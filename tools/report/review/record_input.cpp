#include "tools/report/review/record_input.hpp"

#include "system/decoder.hpp"
#include "system/io/text_input.hpp"

namespace merels {

RecordReader records_in_file(const std::string& path, Format format) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  const auto next_piece =
      [input = std::make_shared<TextInput>(path, "it"),
       decoder = Decoder(LegacyBytes::windows_1252)]() mutable -> std::optional<std::string> {
    if (input->at_end()) return std::nullopt;
    const std::string_view bytes = input->next_piece();
    if (input->known_size() > most_bytes) refuse("a file may have at most 256 MiB");
    return decoder.decode_checked(bytes, input->at_end());
  };
  return RecordReader(next_piece, {.format = format, .extra = &nmm_llm_records});
}

RecordReader records_in_bytes(std::string_view bytes, Format format) {
  return RecordReader(decode_file(bytes), {.format = format, .extra = &nmm_llm_records});
}

}  // namespace merels
