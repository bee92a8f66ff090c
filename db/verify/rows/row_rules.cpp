#include "db/verify/rows/row_rules.hpp"

#include <algorithm>
#include <optional>

#include "db/index/index.hpp"

namespace merels::verification {
namespace {

constexpr Points whole_outer_ring = 0x0000FF;
constexpr Points outer_and_middle = 0x00FFFF;
constexpr Points middle_and_inner = 0xFFFF00;
constexpr Points whole_inner_ring = 0xFF0000;

int most_stones(const Rules& rules) { return std::max(rules.stones[white], rules.stones[black]); }

// Returns the changes of this kind that do not touch the inner ring.
std::vector<StoneChange> list_changes(const Board& board, PlyPart::Kind kind) {
  if (kind == PlyPart::lapse) return {StoneChange()};
  std::vector<StoneChange> changes;
  for (const Point point : Each(kind == PlyPart::lift ? whole_outer_ring : outer_and_middle)) {
    if (kind == PlyPart::place) {
      changes.push_back({.to = point});
    } else if (kind == PlyPart::take || kind == PlyPart::lift) {
      changes.push_back({.from = point});
    } else {
      const Points reach = kind == PlyPart::fly ? ~only(point) : board.neighbours(only(point));
      for (const Point to : Each(reach & outer_and_middle)) changes.push_back({point, to});
    }
  }
  return changes;
}

// Sorts the sets of `stones` on the outer ring into classes that have the same effect on a change
// at `focus`. If the focus is on the outer ring, that effect is the number of mills along the ring.
// If it is on the middle ring, it is whether the outer ring has a stone on the spoke. But where all
// of a victim's stones could be in mills, every stone matters, and each set is a class of its own.
using MillClass = std::tuple<Point, int, std::optional<Points>>;
MillClass mill_class(const Board& board, Points stones, Point focus, bool lands) {
  if (!lands && (stones & ~board.in_mills(stones | middle_and_inner)) == 0)
    return {focus, 0, stones};
  const int effect =
      focus < ring_size ? board.mills_through(stones, focus) : stones >> (focus - ring_size) & 1;
  return {focus, effect, std::nullopt};
}

// `changes` are on the outer ring. If `lands`, they are all or part of a landing. `middle_focus` is
// no_point unless the focus is on the middle ring.
std::vector<RowSet> list_row_sets(const Board& board, const std::vector<StoneChange>& changes,
                                  bool lands, Point middle_focus, Role role, MaterialId material) {
  const Rings& rings = Rings::get();
  std::vector<RowSet> sets;
  std::map<MillClass, std::size_t> set_by_class;
  for (const StoneChange& change : changes) {
    // A capture that lapses has no focus, and any point will do.
    const Point focus = std::max({middle_focus, lands ? change.to : change.from, Point{0}});
    std::array<std::optional<std::size_t>, whole_outer_ring + 1> set_by_stones;
    for (const Image row : Index::distinct_images(material)) {
      const Stones before = rings.state(material, row);
      if (!change.fits(before, role)) continue;
      const Stones after = change.applied(before, role);
      const Points stones = (lands ? after : before)[role];
      std::optional<std::size_t>& set = set_by_stones[stones];
      if (!set) {
        const MillClass key = mill_class(board, stones, focus, lands);
        set = set_by_class.try_emplace(key, sets.size()).first->second;
        if (*set == sets.size()) sets.push_back({focus, stones});
      }
      const Image image = rings.image(after);
      const int next_row = image_count * rings.orbit(orbit_of(image)).rank + symmetry_of(image);
      sets[*set].pairs.push_back(
          {static_cast<std::uint16_t>(row), static_cast<std::uint16_t>(next_row)});
    }
  }
  return sets;
}

}  // namespace

RowRules::RowRules(const Rules& rules) : rules_(rules), cases_(outer_and_middle + 1) {
  for (int kind = 0; kind < kinds; ++kind) {
    if (kind != PlyPart::fly || rules.has_flying()) add_changes(static_cast<PlyPart::Kind>(kind));
  }
  for (Points stones = 0; stones <= outer_and_middle; ++stones) {
    if (count(stones) <= most_stones(rules)) cases_[stones] = cases_for(stones);
  }
}

void RowRules::add_changes(PlyPart::Kind kind) {
  const bool lands = PlyPart{kind}.lands();
  std::map<StoneChange, std::vector<StoneChange>> outer_by_middle;
  for (const StoneChange& change : list_changes(rules_.board(), kind)) {
    outer_by_middle[change.on(middle_ring)].push_back(change.on(outer_ring));
  }
  for (const auto& [middle, outer] : outer_by_middle) {
    const Point place = lands ? middle.to : middle.from;
    const Point focus = place == no_point ? no_point : Point{ring_size + place};
    const auto [known, fresh] = row_sets_.try_emplace({outer, lands, focus});
    for (const MaterialId material : NumbersBelow<MaterialId>(fresh ? Rings::material_count : 0)) {
      if (std::ranges::max(Rings::get().material(material).stones) > most_stones(rules_)) continue;
      for (const Role role : {attacker, defender}) {
        known->second[role][material] =
            list_row_sets(rules_.board(), outer, lands, focus, role, material);
      }
    }
    const StoneChange& any = outer.front();
    changes_[kind].push_back(
        {.middle = middle,
         .changes_outer = any != StoneChange(),
         .outer_gain = (any.to != no_point ? 1 : 0) - (any.from != no_point ? 1 : 0),
         .row_sets = &known->second});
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
      cases.landings_by_captures[rules_.captures_for(board.mills_through(all, point))][full] |=
          only(point);
    }
    cases.takeable[full] = rules_.takeable(all) & outer_and_middle;
  }
  cases.all_may_be_in_mills = (stones & ~board.in_mills(stones | whole_inner_ring)) == 0;
  return cases;
}

}  // namespace merels::verification
