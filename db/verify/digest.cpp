#include "db/verify/digest.hpp"

#include <xxhash.h>

#include <bit>
#include <new>
#include <sstream>

#include "db/verify/checksums.hpp"

namespace merels::verification {

Digest::Digest() : state_(XXH3_createState(), [](XXH3_state_s* state) { XXH3_freeState(state); }) {
  if (!state_) throw std::bad_alloc();
  XXH3_128bits_reset(state_.get());
}

void Digest::add(ByteSpan bytes) { XXH3_128bits_update(state_.get(), bytes.data(), bytes.size()); }

void Digest::add(std::string_view text) {
  XXH3_128bits_update(state_.get(), text.data(), text.size());
}

void Digest::add_distances(const Distances& distances) {
  static_assert(std::endian::native == std::endian::little);
  XXH3_128bits_update(state_.get(), distances.data(), std::span(distances).size_bytes());
}

std::string Digest::hex() const {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits_digest(state_.get()));
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : canonical.digest) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

std::string known_digest(const Rules& rules, std::string_view measure) {
  std::istringstream lines(checksums_file);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string digest;
    std::string name;
    std::string game;
    std::getline(words >> digest >> name >> std::ws, game);
    if (digest != "#" && name == measure && parse_rules(game) == rules) return digest;
  }
  return {};
}

}  // namespace merels::verification
