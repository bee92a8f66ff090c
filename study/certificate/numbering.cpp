#include "study/certificate/numbering.hpp"

namespace merels {

Numbering::Numbering(int most)
    : compress_(256),
      expand_(256),
      ranks_(ring_points + 1),
      subsets_(most + 1),
      references_(ring_points + 1),
      formations_(most + 1) {
  for (Points byte = 0; byte < 256; ++byte) {
    ring_counts_[byte] = static_cast<std::uint8_t>(count(byte));
    for (int symmetry = 0; symmetry < most_symmetries; ++symmetry) {
      for (const Ring ring : {outer_ring, middle_ring, inner_ring}) {
        images_[symmetry][ring][byte] =
            image_of(standard_board, symmetry, byte << ring_size * ring);
      }
    }
    // The subsets of `byte`, in ascending order, compress to 0, 1, 2 and so on.
    std::uint8_t compressed = 0;
    for (Points stones = 0; stones <= byte; ++stones) {
      if ((stones & ~byte) != 0) continue;
      compress_[byte][stones] = compressed;
      expand_[byte][compressed++] = static_cast<std::uint8_t>(stones);
    }
  }
  for (Points stones = 0; stones <= ring_points; ++stones) {
    if (count(stones) > most) continue;
    std::vector<Points>& subsets = subsets_[count(stones)];
    ranks_[stones] = static_cast<std::uint32_t>(subsets.size());
    subsets.push_back(stones);
    add_formation(stones);
  }
}

// Sets come in ascending order, so a smaller image has been numbered already.
void Numbering::add_formation(Points stones) {
  Formation formation = {stones};
  Points least = stones;
  std::uint32_t to_least = 0;
  for (int symmetry = 0; symmetry < most_symmetries; ++symmetry) {
    const Points other = image(symmetry, stones);
    if (other == stones) formation.symmetries |= 1 << symmetry;
    if (other < least) {
      least = other;
      to_least = symmetry;
    }
  }
  if (least < stones) {
    references_[stones] = {references_[least].number, to_least};
    return;
  }
  std::vector<Formation>& formations = formations_[count(stones)];
  references_[stones] = {static_cast<std::uint32_t>(formations.size()), 0};
  formations.push_back(formation);
}

}  // namespace merels
