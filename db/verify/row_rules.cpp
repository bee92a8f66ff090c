#include "db/verify/row_rules.hpp"

#include <algorithm>

namespace merels::verification {
namespace {

constexpr Points outer_and_middle = 0x00FFFF;
constexpr Points whole_inner_ring = 0xFF0000;

}  // namespace

RowRules::RowRules(const Rules& rules)
    : rules_(rules),
      row_sets_(list_number(defender, {Point{ring_size - 1}, Point{ring_size - 1}},
                            MaterialId{Rings::material_count})) {
  list_changes();
  for (Point from = no_point; from < ring_size; from = Point{from + 1}) {
    for (Point to = no_point; to < ring_size; to = Point{to + 1}) {
      for (const Role role : {attacker, defender}) list_row_pairs(role, {from, to});
    }
  }
  cases_.reserve(outer_and_middle + 1);
  for (Points stones = 0; stones <= outer_and_middle; ++stones) cases_.push_back(cases_for(stones));
}

void RowRules::list_changes() {
  changes_[PlyPart::lapse] = {StoneChange()};
  for (const Point point : Each(outer_and_middle)) {
    changes_[PlyPart::place].push_back({no_point, point});
    changes_[PlyPart::take].push_back({point, no_point});
    for (const Point to : Each(outer_and_middle ^ only(point))) {
      changes_[PlyPart::fly].push_back({point, to});
      if (contains(rules_.board().neighbours(only(point)), to)) {
        changes_[PlyPart::slide].push_back({point, to});
      }
    }
  }
  const auto effect = [](const StoneChange& change) {
    return std::pair(change.on(middle_ring).from, change.on(middle_ring).to);
  };
  for (std::vector<StoneChange>& changes : changes_) {
    std::sort(changes.begin(), changes.end(),
              [&](const StoneChange& a, const StoneChange& b) { return effect(a) < effect(b); });
  }
}

void RowRules::list_row_pairs(Role role, StoneChange places) {
  const Rings& rings = Rings::get();
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    std::vector<RowSet>& row_sets = row_sets_[list_number(role, places, material)];
    for (Image row = 0; row < image_count * rings.material(material).orbits; ++row) {
      const Stones before = rings.state(material, row);
      if (!places.fits(before, role)) continue;
      const Image after = rings.image(places.applied(before, role));
      const int next_row = image_count * rings.orbit(orbit_of(after)).rank + after % image_count;
      auto row_set = std::find_if(row_sets.begin(), row_sets.end(), [&](const RowSet& other) {
        return other.stones == before[role];
      });
      if (row_set == row_sets.end()) row_set = row_sets.insert(row_set, {before[role]});
      row_set->pairs.push_back(
          {static_cast<std::uint16_t>(row), static_cast<std::uint16_t>(next_row)});
    }
  }
}

// A mill through a point of the outer or middle ring uses at most one inner stone, the one on the
// same spoke. So trying an empty and a full inner ring covers both cases for every point.
RowRules::MillCases RowRules::cases_for(Points stones) const {
  const Board board = rules_.board();
  MillCases cases;
  for (const int full : {0, 1}) {
    const Points all = full == 1 ? stones | whole_inner_ring : stones;
    for (const Point point : Each(stones)) {
      cases.earning[rules_.captures_for(board.mills_through(all, point))][full] |= only(point);
    }
    cases.takeable[full] = rules_.takeable(all) & outer_and_middle;
  }
  cases.all_may_be_in_mills = (stones & ~board.in_mills(stones | whole_inner_ring)) == 0;
  return cases;
}

}  // namespace merels::verification
