// Finds the best move of a whole row of positions at once.
//
// A step that stays off the inner ring leaves every position in its column, and takes all of a row
// to one row of another frame. A mask leaves out the columns where the step is not of the kind
// asked for, as when it closes a mill along a spoke:
//
//     scores after the step   7 0 3 9 0 4
//     allowed                 x x . . x x
//     best so far             2 5 1 0 0 8   becomes   7 5 1 0 0 8
//
// A step that stays off the outer ring is the same with those two rings exchanged. What remains is
// a flight between them: a lift from one, then a placement on the other.
#pragma once

#include <optional>
#include <tuple>
#include <utility>

#include "db/verify/sheet.hpp"
#include "db/verify/steps.hpp"

namespace merels::verification {

// Holds working memory, so keep one for each thread.
template <class Lanes>
class Sweep {
 public:
  explicit Sweep(const Steps& steps) : steps_(&steps) {}

  // Raises each score in one matrix of `target` to the best in `source` that `action` leads to.
  void pull(const Plane<Lanes>& target, const Matrix& matrix, const Plane<Lanes>& source,
            const Action& action) {
    source_ = &source;
    action_ = action;
    in_transposed_.reset();
    const Frame frame = {rings_->state(image_count * matrix.middle), matrix.outer_material,
                         matrix.inner_material};
    exchanged_.clear(frame.exchanged());
    pull_outer_steps(exchanged_, frame.exchanged());
    best_.transpose(frame, exchanged_);
    pull_outer_steps(best_, frame);
    for (const Step& step : steps_->of(action.kind)) {
      if (step.on(outer_ring) == Step()) pull_step(best_, frame, step);
    }

    merge(target, matrix);
  }

 private:
  using Word = typename Lanes::Word;
  using Mask = std::vector<Word>;
  using Masks = std::array<Mask, static_cast<int>(Columns::all) + 1>;

  void pull_outer_steps(Sheet<Lanes>& best, const Frame& frame) {
    for (const Step& step : steps_->of(action_.kind)) {
      if (step.on(outer_ring) != Step()) pull_step(best, frame, step);
    }
    if (action_.kind == Action::fly) pull_flights_to_inner_ring(best, frame);
  }

  void pull_step(Sheet<Lanes>& best, const Frame& frame, const Step& step) {
    const Role role = action_.role;
    const Step outer = step.on(outer_ring);
    const Step middle = step.on(middle_ring);
    if (!middle.fits(frame.middle, role)) return;
    const Frame next = {middle.applied(frame.middle, role),
                        material_after(frame.outer_material, outer), frame.inner_material};

    // A landing is judged by the stones after it, and a capture by those before.
    const Points others = frame.middle[role] << ring_size ^ (action_.lands() ? step.ends() : 0);
    const Masks& masks = masks_for(frame.inner_material, step.focus() & (ring_size - 1));
    bool opened = false;
    for (const Bundle& bundle : steps_->bundles(role, outer, frame.outer_material)) {
      const Points stones = others ^ bundle.stones;
      const Columns columns = steps_->columns(action_, stones, step.focus());
      if (columns == Columns::none) continue;
      if (columns == Columns::ask_each) {
        fill_mask(own_mask_, frame.inner_material, [&](Points inner) {
          return steps_->allows(action_, stones | inner << 2 * ring_size, step.focus());
        });
      }
      if (!std::exchange(opened, true)) open(next);
      const Mask& mask =
          columns == Columns::ask_each ? own_mask_ : masks[static_cast<int>(columns)];
      if (next.outer_material <= next.inner_material) {
        for (const Link& link : bundle.links) stored_.prefetch(link.next_row);
        raise_rows(best, bundle, stored_, mask);
      } else {
        raise_rows(best, bundle, transposed_, mask);
      }
    }
  }

  // Makes the rows of a frame of the source ready, in `stored_` or else in `transposed_`.
  void open(const Frame& frame) {
    if (frame.outer_material <= frame.inner_material) return stored_.open(*source_, frame);
    const auto name = std::tuple(frame.middle, frame.outer_material, frame.inner_material);
    if (std::exchange(in_transposed_, name) == name) return;
    stored_.open(*source_, frame.exchanged());
    transposed_.transpose(frame, stored_);
  }

  void pull_flights_to_inner_ring(Sheet<Lanes>& best, const Frame& frame) {
    const Frame lifted = {frame.middle, material_after(frame.outer_material, {.from = Point{0}}),
                          frame.inner_material};
    if (lifted.outer_material == no_material) return;
    landings_.clear(lifted.exchanged());
    for (const Point to : Each(0xFF)) pull_step(landings_, lifted.exchanged(), {.to = to});
    lifted_.transpose(lifted, landings_);

    for (const Point from : Each(0xFF)) {
      for (const Bundle& bundle :
           steps_->bundles(action_.role, {.from = from}, frame.outer_material)) {
        raise_rows(best, bundle, lifted_, all_columns(frame.inner_material));
      }
    }
  }

  void merge(const Plane<Lanes>& target, const Matrix& matrix) {
    const Word* mask = all_columns(matrix.inner_material).data();
    const auto rows = Index::stored_rows(matrix);
    const int width = matrix.columns / Lanes::slots_per_word;
    Word* to = target.from(matrix.first_slot);
    const Word* end = to + rows.size() * width;
    for (const Image image : rows) {
      const Word* from = best_.row(image);
      // Whole chunks may reach into the next row, but not into another thread's matrix.
      if (end - to >= best_.stride()) {
        raise(to, from, mask, best_.stride());
      } else {
        std::transform(to, to + width, from, to, Lanes::best);
      }
      to += width;
    }
  }

  template <class Rows>
  static void raise_rows(Sheet<Lanes>& best, const Bundle& bundle, Rows& next, const Mask& mask) {
    for (const Link& link : bundle.links) {
      raise(best.row(link.row), next.row(link.next_row), mask.data(), best.stride());
    }
  }

  static void raise(Word* __restrict best, const Word* __restrict next, const Word* __restrict mask,
                    int words) {
    constexpr int chunk = Sheet<Lanes>::chunk;
    for (int first = 0; first < words; first += chunk) {
#pragma omp simd
      for (int i = 0; i < chunk; ++i) {
        best[first + i] = Lanes::best(best[first + i], next[first + i] & mask[first + i]);
      }
    }
  }

  [[nodiscard]] MaterialId material_after(MaterialId material, Step places) const {
    std::array<int, 2> stones = rings_->material(material).stones;
    stones[action_.role] += (places.to != no_point ? 1 : 0) - (places.from != no_point ? 1 : 0);
    return rings_->material_with(stones[attacker], stones[defender]);
  }

  // Selects the columns for which `wanted` holds of the role's stones on the inner ring.
  template <class Wanted>
  void fill_mask(Mask& mask, MaterialId material, const Wanted& wanted) const {
    const int columns = rows_of_material(material);
    mask.assign(Sheet<Lanes>::stride_for(material), 0);
    for (Image first = 0; first < columns; first += image_count) {
      std::uint8_t bits = 0;
      for (Image image = 0; image < image_count; ++image) {
        bits |= (wanted(rings_->state(material, first + image)[action_.role]) ? 1 : 0) << image;
      }
      const auto group = Lanes::spread(bits);
      std::copy(group.begin(), group.end(), &mask[first / Lanes::slots_per_word]);
    }
  }

  const Mask& all_columns(MaterialId material) {
    return masks_for(material, 0)[static_cast<int>(Columns::all)];
  }

  const Masks& masks_for(MaterialId material, int place) {
    Masks& masks = masks_[action_.role][material][place];
    if (!masks.front().empty()) return masks;
    for (Points columns = 0; columns < masks.size(); ++columns) {
      fill_mask(masks[columns], material,
                [&](Points inner) { return (columns >> (inner >> place & 1) & 1) != 0; });
    }
    return masks;
  }

  const Rings* rings_ = &Rings::get();
  const Steps* steps_;
  const Plane<Lanes>* source_ = nullptr;
  Action action_;

  Sheet<Lanes> best_;
  Sheet<Lanes> exchanged_;
  Sheet<Lanes> landings_;
  Sheet<Lanes> lifted_;
  StoredFrame<Lanes> stored_;
  Sheet<Lanes> transposed_;
  std::optional<std::tuple<Stones, int, int>> in_transposed_;

  std::array<std::array<std::array<Masks, ring_size>, Rings::material_count>, 2> masks_;
  Mask own_mask_;
};

}  // namespace merels::verification
