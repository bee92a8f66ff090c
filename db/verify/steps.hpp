// The rules, restated for whole rows: which row a step leads to, and in which columns it is
// allowed. Everything here is worked out from game/'s Board and Rules.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "db/index/rings.hpp"
#include "game/rules.hpp"

namespace merels::verification {

// A stone leaves one point, arrives at another, or both.
struct Step {
  Point from = no_point;
  Point to = no_point;

  // The point whose mills matter.
  [[nodiscard]] Point focus() const { return to != no_point ? to : from; }

  // The part of this step that is on `ring`, as places.
  [[nodiscard]] Step on(Ring ring) const {
    const auto place = [&](Point point) {
      return point != no_point && point / ring_size == ring ? point % ring_size : no_point;
    };
    return {Point{place(from)}, Point{place(to)}};
  }

  // Whether `role` has the stone, and the point for it is empty.
  [[nodiscard]] bool fits(Stones stones, Role role) const {
    return (from == no_point || contains(stones[role], from)) &&
           (to == no_point || !contains(stones[attacker] | stones[defender], to));
  }

  // The points that change.
  [[nodiscard]] Points ends() const {
    return (from != no_point ? only(from) : 0) ^ (to != no_point ? only(to) : 0);
  }

  [[nodiscard]] Stones applied(Stones stones, Role role) const {
    stones[role] ^= ends();
    return stones;
  }

  bool operator==(const Step&) const = default;
};

// One part of a ply. A mill with nothing to take lapses.
struct Action {
  enum Kind : std::uint8_t { place, slide, fly, take, lapse };

  Kind kind = place;
  Role role = attacker;  // whose stones move or are at stake
  int captures = 0;      // only the placements, slides and flights that earn this many

  [[nodiscard]] bool lands() const { return kind <= fly; }
};

// A row of a sheet, and the row that a step makes of it.
struct Link {
  std::uint16_t row = 0;
  std::uint16_t next_row = 0;
};

// The links from the rows in which a role has the same stones. Mills are the same in all of them.
struct Bundle {
  Points stones = 0;
  std::vector<Link> links = {};
};

// The columns in which a step is allowed, by whether the inner ring has a stone of the same role
// on the spoke of the step's focus.
enum class Columns : std::uint8_t { none, without_stone, with_stone, all, ask_each };

class Steps {
 public:
  explicit Steps(const Rules& rules);

  // Those that stay off the inner ring. Steps with the same effect on the middle ring are together.
  [[nodiscard]] std::span<const Step> of(Action::Kind kind) const { return steps_[kind]; }

  // The rows of `material` in which a step on the outer ring fits.
  [[nodiscard]] std::span<const Bundle> bundles(Role role, Step places, MaterialId material) const {
    return bundles_[list_number(role, places, material)];
  }

  // `stones` are the role's on the outer and middle ring: after a landing, or before a capture.
  [[nodiscard]] Columns columns(const Action& action, Points stones, Point focus) const {
    const Cases& cases = cases_[stones];
    if (!action.lands() && cases.all_may_be_in_mills) return Columns::ask_each;
    if (action.kind == Action::lapse) return Columns::none;
    const auto& [without, with] = action.lands() ? cases.earning[action.captures] : cases.takeable;
    return static_cast<Columns>((without >> focus & 1) | (with >> focus & 1) << 1);
  }

  // For Columns::ask_each, with all the stones of the role.
  [[nodiscard]] bool allows(const Action& action, Points stones, Point focus) const {
    const Points takeable = rules_.takeable(stones);
    return action.kind == Action::lapse ? takeable == 0 : contains(takeable, focus);
  }

 private:
  // Sets of points on the outer and middle ring: with the inner ring empty, and with it full.
  using PointsByInner = std::array<std::uint16_t, 2>;

  struct Cases {
    std::array<PointsByInner, 3> earning = {};  // by the captures that a landing there earns
    PointsByInner takeable = {};
    bool all_may_be_in_mills = false;  // then what may be taken depends on the whole inner ring
  };

  static std::size_t list_number(Role role, Step places, MaterialId material) {
    constexpr std::size_t choices = ring_size + 1;
    return ((role * choices + places.from + 1) * choices + places.to + 1) * Rings::material_count +
           material;
  }

  void list_steps();
  void list_links(Role role, Step places);
  [[nodiscard]] Cases cases_for(Points stones) const;

  Rules rules_;
  std::array<std::vector<Step>, Action::lapse + 1> steps_;
  std::vector<std::vector<Bundle>> bundles_;
  std::vector<Cases> cases_;
};

}  // namespace merels::verification
