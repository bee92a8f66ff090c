// Digests of decoded values. docs/internals/verifier.md defines them.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "db/index/table_id.hpp"
#include "db/table/block_codec.hpp"

struct XXH3_state_s;

namespace merels::verification {

// Computes the XXH3-128 hash of everything that is added, in order.
class Digest {
 public:
  Digest();

  void add(ByteSpan bytes);
  void add(std::string_view text);
  void add_distances(const Distances& distances);  // two bytes each, the low one first

  // Returns 32 hexadecimal digits, as xxh128sum prints them.
  [[nodiscard]] std::string hex() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

// Returns the digest that data/checksums.txt lists for this game and measure, or an empty string.
std::string known_digest(const Rules& rules, std::string_view measure);

}  // namespace merels::verification
