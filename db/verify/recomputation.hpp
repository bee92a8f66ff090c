// Works out what a whole table should hold, from the tables that its moves lead into.
//
// A *score* is a verdict as a number that the mover wants high, so that both roles take a maximum:
//
//                 0          1 ... 254                 255
//     attacker    no win     a win in 255 - score
//     defender    blocked    a loss in `score` plies   no loss
//
// Wide scores go up to 65535. With outcomes alone every distance is 0, and one bit is enough.
#pragma once

#include <functional>
#include <limits>

#include "db/system/parallel.hpp"
#include "db/table/table_scan.hpp"
#include "db/verify/inventory.hpp"
#include "db/verify/sweep.hpp"

namespace merels::verification {

template <class Lanes>
struct Scale {
  using Word = typename Lanes::Word;
  static constexpr Word top = std::numeric_limits<Word>::max();

  // Plies, with `top` for no verdict, to a score and back.
  [[nodiscard]] Word flip(Word word) const { return word ^ (mover == attacker ? top : 0); }

  [[nodiscard]] Word score(Verdict verdict) const { return flip(verdict.value_or(top)); }
  [[nodiscard]] Verdict verdict(Word score) const {
    return flip(score) == top ? std::nullopt : Verdict(flip(score));
  }

  // Writes score(worth(v)) for each verdict v in `block`.
  template <class Worth>
  void unpack(const DecodedBlock& block, const Worth& worth, Word* __restrict scores) const {
    const Word unmarked = score(std::nullopt);
    const Word change = block.distances.empty() ? unmarked ^ score(worth(0)) : 0;
    Word* end = scores;
    for (const std::uint8_t marks : block.marks) {
      const auto group = Lanes::spread(marks);
      end = std::copy(group.begin(), group.end(), end);
    }
    for (Word* word = scores; word != end; ++word) *word = unmarked ^ (*word & change);
    if (block.distances.empty()) return;

    const std::uint16_t* plies = block.distances.data();
    for (std::size_t byte = 0; byte < block.marks.size(); byte += 8) {
      std::uint64_t marks = 0;
      std::memcpy(&marks, &block.marks[byte], std::min(sizeof marks, block.marks.size() - byte));
      for (; marks != 0; marks &= marks - 1) {
        scores[8 * byte + std::countr_zero(marks)] = score(worth(*plies++));
      }
    }
  }

  Role mover;
};

// Planes are made for the tables and for where their moves lead, finished games included.
inline Slot most_slots(const Inventory& inventory) {
  std::set<std::array<int, 2>> counts;
  for (const TableId& id : inventory.tables()) {
    counts.insert(id.board_counts());
    for (int taken = 0; taken <= std::min(2, id.subspace.other_board); ++taken) {
      for (int placed = 0; placed <= std::min(1, id.subspace.mover_hand); ++placed) {
        counts.insert(TableId{id.subspace.after(placed, taken), opponent(id.mover)}.board_counts());
      }
    }
  }
  Slot most = 0;
  for (const auto& [attackers, defenders] : counts) {
    most = std::max(most, Index::size_for(attackers, defenders));
  }
  return most;
}

template <class Lanes>
class Deriver {
 public:
  using Scores = Plane<Lanes>;
  using Observer = std::function<void(const TableId&, const Scores&)>;

  // `on_derived` sees every table that is derived, including the win distances that others need.
  Deriver(const Inventory& inventory, const Steps& steps, int threads, Observer on_derived = {})
      : inventory_(&inventory),
        threads_(threads),
        on_derived_(std::move(on_derived)),
        pool_(most_slots(inventory)),
        sweeps_(threads, Sweep<Lanes>(steps)),
        decoders_(threads) {}

  // `id` must be a table that the inventory can check.
  Scores derive(const TableId& id) {
    const Rules& rules = inventory_->rules();
    const Subspace& here = id.subspace;
    std::optional<Scores> best;  // made late, so that fewer planes are alive at once
    for (const int placed : {0, 1}) {
      if (placed == 1 ? here.mover_hand == 0 : !rules.may_slide(here.mover_hand)) continue;
      const Action::Kind moving =
          rules.may_fly(here.mover_board, here.mover_hand) ? Action::fly : Action::slide;
      // One mill takes three stones to make, and each further one through a point two more.
      const int most_mills = (here.mover_board + placed - 1) / 2;
      for (int captures = 0; captures <= rules.captures_for(most_mills); ++captures) {
        const Scores next = landed(id, placed, 0, captures);
        if (!best) best = filled(id, score_without_moves(id));
        pull(*best, next, {placed == 1 ? Action::place : moving, id.mover, captures});
      }
    }
    if (on_derived_) on_derived_(id, best.value());
    return std::move(best).value();
  }

 private:
  using Word = typename Lanes::Word;

  [[nodiscard]] Word score_without_moves(const TableId& id) const {
    const int stones = id.subspace.mover_board + id.subspace.other_board;
    const bool drawn = inventory_->rules().drawn_by_full_board(stones);
    return drawn ? Scale<Lanes>{id.mover}.score(std::nullopt) : 0;
  }

  // The mover's scores in mid-ply: the stone has landed, `taken` are gone and `due` are to go.
  Scores landed(const TableId& id, int placed, int taken, int due) {
    const Exit exit(inventory_->rules(), id, id.subspace.after(placed, taken));
    const Subspace& next = exit.table.subspace;
    const Scale<Lanes> scale = {id.mover};
    if (next.game_over()) return filled(exit.table, scale.score(exit.worth_at_end()));
    if (due == 0 || next.mover_board == 0) {
      return exit.table.has_blocks() ? read(exit, scale) : derive_wins(exit);
    }

    const Role victim = opponent(id.mover);
    Scores best = [&] {
      const Scores after = landed(id, placed, taken + 1, due - 1);
      Scores scores = filled(exit.table, 0);
      pull(scores, after, {Action::take, victim});
      return scores;
    }();
    if (inventory_->rules().mill_stones == MillStones::never) {
      pull(best, landed(id, placed, taken, 0), {Action::lapse, victim});
    }
    return best;
  }

  Scores read(const Exit& exit, Scale<Lanes> scale) {
    const TableScan table(inventory_->folder(), exit.table);
    Scores scores = pool_.make(index_of(exit.table));
    parallel_for(table.block_count(), threads_, [&](std::size_t number, int thread) {
      const DecodedBlock block = table.read(number, decoders_[thread]);
      scale.unpack(
          block, [exit](int plies) { return exit.worth(plies); }, scores.from(block.first_slot));
    });
    return scores;
  }

  // Win distances are not stored: derive them, and score them for the defender a ply earlier.
  Scores derive_wins(const Exit& exit) {
    constexpr Word top = Scale<Lanes>::top;
    const auto limit = static_cast<Word>(std::min<int>(exit.limit, top));
    Scores scores = derive(exit.table);
    for_each_word(scores, [limit](Word& word) {
      const Word plies = Scale<Lanes>{attacker}.flip(word);
      word = plies < limit ? plies + 1 : top;
    });
    return scores;
  }

  Scores filled(const TableId& id, Word score) {
    Scores scores = pool_.make(index_of(id));
    for_each_word(scores, [score](Word& word) { word = score; });
    return scores;
  }

  template <class Change>
  void for_each_word(const Scores& scores, const Change& change) const {
    constexpr Slot step = 1 << 20;
    const Slot size = scores.index.size();
    parallel_for((size + step - 1) / step, threads_, [&](std::size_t part, int /*thread*/) {
      std::for_each(scores.from(part * step), scores.from(std::min(size, (part + 1) * step)),
                    change);
    });
  }

  void pull(const Scores& target, const Scores& source, const Action& action) {
    const std::span<const Matrix> matrices = target.index.matrices();
    parallel_for(matrices.size(), threads_, [&](std::size_t number, int thread) {
      sweeps_[thread].pull(target, matrices[number], source, action);
    });
  }

  const Inventory* inventory_;
  int threads_;
  Observer on_derived_;
  PlanePool<Lanes> pool_;
  std::vector<Sweep<Lanes>> sweeps_;
  std::vector<BlockDecoder> decoders_;
};

}  // namespace merels::verification
