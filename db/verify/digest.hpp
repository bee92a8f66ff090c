// Digests of decoded values. docs/verification.md defines them.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "db/index/table_id.hpp"
#include "db/table/block_codec.hpp"

struct XXH3_state_s;

namespace merels::verification {

// XXH3-128 of all that is added.
class Digest {
 public:
  Digest();

  void add(ByteSpan bytes);
  void add(std::string_view text);
  void add_distances(const Distances& distances);  // two bytes each, the low one first

  // 32 digits, as xxh128sum prints them.
  [[nodiscard]] std::string hex() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

// The digest in data/checksums.txt for all tables of this game and measure; empty if there is none.
std::string known_digest(const Rules& rules, Metric metric);

}  // namespace merels::verification
