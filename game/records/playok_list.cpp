// Reads bare lists of PlayOK's point numbers, such as "5, 14, 20", once the user has said that they
// count from 1. PlayOK's own records have move numbers, and are read as ours are.
#include <string>

#include "game/records/number_list.hpp"
#include "game/records/record_format.hpp"
#include "game/records/scanner.hpp"

namespace merels {
namespace {

bool is_playok_list(std::string_view text, Format named) {
  return named == Format::playok && holds_only_number_lists(text);
}

void read_playok_list(std::string_view list, Transcript& transcript) {
  check_list_closed(list);
  for (; !list.empty(); transcript.next_line()) {
    for (const std::string& word : number_list_words(take_line(list))) {
      const std::string result = plain_result(word);
      if (result.empty()) transcript.add_move(word);
      transcript.add_tag("Result", result);
    }
  }
}

}  // namespace

const RecordFormat playok_number_lists = {Format::playok, is_playok_list, number_list_size,
                                          read_playok_list};

}  // namespace merels
