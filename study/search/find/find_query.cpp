#include "study/search/find/find_query.hpp"

#include <algorithm>

#include "game/notation/notation.hpp"

namespace merels {
namespace {

void check_pattern(const Rules& rules, const StonePattern& pattern) {
  check_points(rules, pattern.points());
  const Points twice =
      (pattern.mover & pattern.other) | ((pattern.mover | pattern.other) & pattern.empty);
  if (twice != 0) refuse("the pattern asks for two things on " + point_name(*Each(twice)));
}

bool has_room_for(const Board& board, const Subspace& subspace, const StonePattern& pattern) {
  return count(pattern.mover) <= subspace.mover_board &&
         count(pattern.other) <= subspace.other_board &&
         count(pattern.empty) <= board.point_count() - subspace.mover_board - subspace.other_board;
}

// A class of positions must have one value in each game, and the same slots.
void check_comparable(const Board& board, const Rules& other) {
  if (other.board().points() != board.points() ||
      other.board().symmetry_count() != board.symmetry_count()) {
    refuse("the second database has the rules '" + describe(other) +
           "', whose board has other points");
  }
}

// A position that only one of two games has cannot differ between them.
void keep_shared_subspaces(const Rules& other, std::set<Subspace>& chosen) {
  if (chosen.empty()) return;
  const std::vector<Subspace> theirs = subspaces(other);
  std::erase_if(chosen, [&](const Subspace& subspace) {
    return std::find(theirs.begin(), theirs.end(), subspace) == theirs.end();
  });
  if (chosen.empty()) {
    refuse("the second database has the rules '" + describe(other) +
           "', which have none of these subspaces");
  }
}

// A table without which the matches of a subspace cannot be told, if one is missing.
std::optional<MissingTable> missing_for_query(const Database& database, const FindQuery& query,
                                              const Subspace& subspace) {
  std::optional<MissingTable> missing = missing_for(database, query.filter, subspace);
  if (!missing && query.zugzwang) missing = missing_for(database, {}, subspace.after(0, 0));
  if (!missing && query.differs_from) missing = missing_for(*query.differs_from, {}, subspace);
  if (missing) return missing;
  if (query.filter.distance && query.admits(Outcome::win)) {
    return missing_after(database, query.filter, subspace);
  }
  if (query.best_moves || !query.only_count) return missing_after(database, {}, subspace);
  return std::nullopt;
}

// Tables of dtw for a few endgames must not hide the longer wins of all the other subspaces.
DistanceRange range_for_longest(const Database& database, FindQuery query) {
  const auto whole_range = [](Metric metric) {
    return DistanceRange{metric, 0, std::numeric_limits<int>::max()};
  };
  const auto lacking = [&](Metric metric) {
    query.filter.distance = whole_range(metric);
    const std::set<Subspace>& chosen = query.filter.subspaces;
    return std::count_if(chosen.begin(), chosen.end(), [&](const Subspace& subspace) {
      return missing_for_query(database, query, subspace).has_value();
    });
  };
  const bool to_end =
      database.detail() == Metric::dtw && lacking(Metric::dtw) <= lacking(Metric::dtc);
  return whole_range(to_end ? Metric::dtw : Metric::dtc);
}

}  // namespace

std::vector<Condition> find_conditions() {
  return filter_conditions(
      {{"best-moves", "RANGE", "Only with this many moves that keep the value"},
       {"zugzwang", "", "Only where the mover would do better by passing"},
       {"mover", "POINTS", "The mover has stones here, in some image: a7,d7"},
       {"other", "POINTS", "The other side has stones here, in that image"},
       {"empty", "POINTS", "These points are empty, in that image"},
       {"other-value", "win|draw|loss", "Only this value in the second database"},
       {"longest", "", "Only the matches with the longest distance"},
       {"first", "N", "Stop after N matches"}});
}

FindQuery read_find_query(const Rules& rules, const NamedValues& conditions) {
  const auto points = [&](const char* name) {
    return parse_points(conditions.text(name).value_or(""));
  };
  FindQuery query = {.filter = read_filter(rules, conditions),
                     .best_moves = conditions.range("best-moves"),
                     .zugzwang = conditions.has("zugzwang"),
                     .pattern = {points("mover"), points("other"), points("empty")},
                     .longest = conditions.has("longest")};
  query.choose_other_outcome(read_outcome(conditions, "other-value"));
  if (const auto first = conditions.text("first"))
    query.limit = parse_number("first", *first, 1, INT64_MAX);
  return query;
}

SubspaceCoverage prepare_query(const Database& database, FindQuery& query) {
  const Board& board = database.rules().board();
  check_pattern(database.rules(), query.pattern);
  std::set<Subspace>& chosen = query.filter.subspaces;
  if (query.zugzwang) keep_phase(chosen, true);
  if (query.other_outcome && !query.differs_from) refuse("other-value needs a second database");
  if (query.differs_from) {
    check_comparable(board, query.differs_from->rules());
    keep_shared_subspaces(query.differs_from->rules(), chosen);
  }
  std::erase_if(chosen,
                [&](const Subspace& one) { return !has_room_for(board, one, query.pattern); });
  if (query.longest && !query.filter.distance) {
    query.filter.distance = range_for_longest(database, query);
  }
  return check_coverage(query.filter, [&](const Subspace& subspace) {
    return missing_for_query(database, query, subspace);
  });
}

}  // namespace merels
