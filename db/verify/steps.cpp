#include "db/verify/steps.hpp"

#include <algorithm>

namespace merels::verification {
namespace {

constexpr Points outer_and_middle = 0x00FFFF;
constexpr Points whole_inner_ring = 0xFF0000;

}  // namespace

Steps::Steps(const Rules& rules)
    : rules_(rules),
      bundles_(list_number(defender, {Point{ring_size - 1}, Point{ring_size - 1}},
                           MaterialId{Rings::material_count})) {
  list_steps();
  for (Point from = no_point; from < ring_size; from = Point{from + 1}) {
    for (Point to = no_point; to < ring_size; to = Point{to + 1}) {
      for (const Role role : {attacker, defender}) list_links(role, {from, to});
    }
  }
  cases_.reserve(outer_and_middle + 1);
  for (Points stones = 0; stones <= outer_and_middle; ++stones) cases_.push_back(cases_for(stones));
}

void Steps::list_steps() {
  steps_[Action::lapse] = {Step()};
  for (const Point point : Each(outer_and_middle)) {
    steps_[Action::place].push_back({no_point, point});
    steps_[Action::take].push_back({point, no_point});
    for (const Point to : Each(outer_and_middle ^ only(point))) {
      steps_[Action::fly].push_back({point, to});
      if (contains(rules_.board().neighbours(only(point)), to)) {
        steps_[Action::slide].push_back({point, to});
      }
    }
  }
  const auto effect = [](const Step& step) {
    return std::pair(step.on(middle_ring).from, step.on(middle_ring).to);
  };
  for (std::vector<Step>& steps : steps_) {
    std::sort(steps.begin(), steps.end(),
              [&](const Step& a, const Step& b) { return effect(a) < effect(b); });
  }
}

void Steps::list_links(Role role, Step places) {
  const Rings& rings = Rings::get();
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    std::vector<Bundle>& bundles = bundles_[list_number(role, places, material)];
    for (Image row = 0; row < image_count * rings.material(material).orbits; ++row) {
      const Stones before = rings.state(material, row);
      if (!places.fits(before, role)) continue;
      const Image after = rings.image(places.applied(before, role));
      const int next_row = image_count * rings.orbit(orbit_of(after)).rank + after % image_count;
      auto bundle = std::find_if(bundles.begin(), bundles.end(),
                                 [&](const Bundle& other) { return other.stones == before[role]; });
      if (bundle == bundles.end()) bundle = bundles.insert(bundle, {before[role]});
      bundle->links.push_back(
          {static_cast<std::uint16_t>(row), static_cast<std::uint16_t>(next_row)});
    }
  }
}

// A mill through a point on these rings needs at most one inner stone, the one on its spoke. So an
// empty and a full inner ring show both cases for every point.
Steps::Cases Steps::cases_for(Points stones) const {
  const Board board = rules_.board();
  Cases cases;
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
