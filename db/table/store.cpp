#include "db/table/store.hpp"

namespace merels {
// Matrices, and so blocks, are sorted by the orbit of the middle ring.
std::uint64_t reading_order(const Position& position) {
  const Stones middle = on_ring(stones_by_role(position, attacker), middle_ring);
  return TableId{subspace_of(position)}.number() * Rings::orbit_count +
         Rings::get().image(middle) / image_count;
}

}  // namespace merels
