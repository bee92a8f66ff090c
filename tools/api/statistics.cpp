// The functions of merels_study.h for statistics.
#include "db/query/statistics.hpp"

#include <merels_study.h>

#include <utility>
#include <vector>

#include "study/search/find/value_changes.hpp"
#include "tools/api/storage.hpp"

namespace merels {
namespace {

merels_histogram kept(const DistanceHistogram& histogram, Storage& storage) {
  if (!histogram.longest) return {};
  return {storage.keep(histogram.counts), histogram.counts.size(),
          to_c(histogram.longest->example)};
}

merels_tally kept(const Subspace& subspace, const Tally& tally, Storage& storage) {
  const DistanceTally dtc = tally.dtc.value_or(DistanceTally());
  const DistanceTally dtw = tally.dtw.value_or(DistanceTally());
  return {{byte(subspace.mover_board), byte(subspace.other_board), byte(subspace.mover_hand),
           byte(subspace.other_hand)},
          byte(tally.dtc.has_value()),
          byte(tally.dtw.has_value()),
          {},
          tally.wins,
          tally.draws,
          tally.losses,
          kept(dtc.wins, storage),
          kept(dtc.losses, storage),
          kept(dtw.wins, storage),
          kept(dtw.losses, storage)};
}

}  // namespace

extern "C" {

MERELS_API merels_status merels_gather_statistics(const merels_database* database,
                                                  merels_counting counting,
                                                  const merels_statistics** statistics) {
  return deliver(statistics, [&] {
    const Database& tables = database_of(database);
    const int flags = at_most(MERELS_CLASSES + MERELS_REACHABLE, counting, "the counting");
    const Statistics gathered =
        gather_statistics(tables.store(), tables.rules(), (flags & MERELS_CLASSES) != 0,
                          (flags & MERELS_REACHABLE) != 0);
    Storage storage;
    std::vector<merels_tally> solved;
    solved.reserve(gathered.solved.size());
    for (const auto& [subspace, tally] : gathered.solved) {
      solved.push_back(kept(subspace, tally, storage));
    }
    const merels_statistics converted = {kept(Subspace(), gathered.total, storage),
                                         storage.keep(std::move(solved)),
                                         gathered.solved.size(),
                                         gathered.unsolved,
                                         {}};
    return allocate(converted, std::move(storage));
  });
}

MERELS_API void merels_free_statistics(const merels_statistics* statistics) {
  deallocate(statistics);
}

MERELS_API merels_status merels_count_value_changes(const merels_database* database,
                                                    const char* conditions,
                                                    const merels_database* other,
                                                    const merels_value_changes** changes) {
  return deliver(changes, [&] {
    const Database& tables = database_of(database);
    const char* const text = &required(conditions, "the text of the conditions");
    FindQuery query = read_find_query(tables.rules(), parse_conditions(text, find_conditions()));
    query.differs_from = database_of(other);
    const auto [counted, coverage] = count_value_changes(tables, query, database->loop);
    std::vector<merels_value_change> rows;
    rows.reserve(counted.size());
    for (const auto& [subspace, outcome, other_outcome, classes] : counted) {
      rows.push_back({classes,
                      {byte(subspace.mover_board), byte(subspace.other_board),
                       byte(subspace.mover_hand), byte(subspace.other_hand)},
                      to_c(outcome),
                      to_c(other_outcome),
                      {}});
    }
    Storage storage;
    const merels_value_changes converted = {storage.keep(std::move(rows)),
                                            counted.size(),
                                            static_cast<std::uint32_t>(coverage.chosen),
                                            static_cast<std::uint32_t>(coverage.left_out),
                                            {}};
    return allocate(converted, std::move(storage));
  });
}

MERELS_API void merels_free_value_changes(const merels_value_changes* changes) {
  deallocate(changes);
}

}  // extern "C"
}  // namespace merels
