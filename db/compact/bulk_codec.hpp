// Encodes and decodes many patches of a table at once, which is several times as quick as one by
// one. About a thousand patches are needed to keep the coder's lanes busy.
#pragma once

#include "db/compact/patch_codec.hpp"

namespace merels::compact {

// Both return the text of each patch. Throws Error if a distance is too long for the format.
std::vector<Bytes> encode_marks(const Weights& weights, std::span<PatchValues> patches);
std::vector<Bytes> encode_distances(const Weights& weights, std::span<PatchValues> patches);

// Both take a text for each patch. The distances need the marks.
void decode_marks(const Weights& weights, std::span<PatchValues> patches,
                  std::span<const Bytes> texts);
void decode_distances(const Weights& weights, std::span<PatchValues> patches,
                      std::span<const Bytes> texts);

}  // namespace merels::compact
