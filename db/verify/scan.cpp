#include "db/verify/scan.hpp"

#include <algorithm>

#include "db/verify/digest.hpp"
#include "db/verify/position_counts.hpp"
#include "db/table/table_scan.hpp"
#include "game/error.hpp"

namespace merels::verification {
namespace {

// Far above any real distance, and low enough that adding a few plies fits in 16 bits.
constexpr int longest_plausible = 30'000;

std::string path_of(const Folder& folder, const TableId& id) {
  return (folder.path() / file_name(id)).string();
}

Scan scan_outcomes(const Folder& folder, const TableId& id) {
  const Values values(folder, id);
  const Index index = index_of(id);
  BlockDecoder decoder;
  Digest digest;
  PositionCounter counter(index);
  for (std::size_t number = 0; number < values.stretch_count(); ++number) {
    const Stretch stretch = values.read(number, decoder);
    digest.add(stretch.marks);
    counter.add(stretch.marks);
  }
  Scan result = {digest.hex(), values.summary()};
  const std::uint64_t claimed = result.summary.total().positions;
  if (claimed != counter.positions()) {
    result.fault = path_of(folder, id) + " marks " + std::to_string(counter.positions()) +
                   " positions, but its summary says " + std::to_string(claimed);
  }
  return result;
}

Scan scan_distances(const Folder& folder, const TableId& id) {
  const Values values(folder, id);
  Scan result = {.summary = values.summary()};
  if (id.has_blocks()) {
    BlockDecoder decoder;
    Digest digest;
    std::uint16_t longest = 0;
    for (std::size_t number = 0; number < values.stretch_count(); ++number) {
      const Stretch stretch = values.read(number, decoder);
      digest.add_distances(stretch.distances);
      for (const std::uint16_t plies : stretch.distances) longest = std::max(longest, plies);
    }
    if (longest > longest_plausible) {
      throw Error(Fault::damaged, path_of(folder, id) + " is damaged: it holds a distance of " +
                                      std::to_string(longest));
    }
    result.digest = digest.hex();
    result.longest = longest;
  }
  if (result.summary.total() != folder.open(outcomes_of(id)).header().summary.total()) {
    result.fault = path_of(folder, id) + " has a summary whose total is not that of " +
                   file_name(outcomes_of(id));
  }
  return result;
}

}  // namespace

Scan scan(const Folder& folder, const TableId& id) {
  return id.metric == Metric::outcome ? scan_outcomes(folder, id) : scan_distances(folder, id);
}

}  // namespace merels::verification
