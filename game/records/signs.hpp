// The signs that stand beside moves: results, marks such as "!?", and evaluations such as "+=".
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace merels {

// A sign at the front of a text. Its size is 0 if there is none.
struct Sign {
  std::size_t size = 0;
  std::string_view plain = {};
};

// A score such as "1 - 0" or "0.5:0.5", whose plain form is "1-0", "0-1" or "1/2-1/2".
Sign score_at(std::string_view text);

// One "!" or "?", or a character that stands for one or two of them.
Sign mark_at(std::string_view text);

// A judgement of the position, as chess books write it.
Sign evaluation_at(std::string_view text);

// "1-0", "0-1", "1/2-1/2" or "*" for any usual spelling of these, else empty.
std::string plain_result(std::string_view text);

}  // namespace merels
