#include "db/query/subspace_answers.hpp"

#include <algorithm>

#include "system/per_thread.hpp"

namespace merels {
namespace {

constexpr auto distance_metrics = std::to_array({Metric::dtc, Metric::dtw});

class SubspaceReader {
 public:
  SubspaceReader(const Database& database, const Subspace& subspace,
                 std::span<const Question> questions, Loop loop)
      : database_(database),
        store_(database.store()),
        subspace_(subspace),
        questions_(questions),
        loop_(loop),
        answers_(questions.size()),
        open_(questions.size()) {}

  std::vector<Answer> answers(std::size_t round_size) && {
    answer_endings();
    if (open_.empty()) return std::move(answers_);
    // The shallower search comes first, since its answer may make the other unnecessary.
    const bool wins_first =
        store_.depth({subspace_, attacker}) <= store_.depth({subspace_, defender});
    if (wins_first) read_wins(round_size);
    read_losses();
    if (!wins_first) read_wins(round_size);
    return std::move(answers_);
  }

 private:
  // The indices of some questions.
  using Chosen = std::vector<std::uint32_t>;

  [[nodiscard]] Position position(std::size_t i) const {
    return TableId{subspace_}.position(questions_[i].stones);
  }

  // Which are chosen is hard to predict, so this needs no branch: it always writes, and moves on
  // only if it wants to keep what it wrote.
  template <class Wanted>
  static Chosen choose(const Chosen& among, const Wanted& wanted) {
    Chosen chosen(among.size());
    std::size_t size = 0;
    for (const std::uint32_t i : among) {
      chosen[size] = i;
      size += wanted(i) ? 1 : 0;
    }
    chosen.resize(size);
    return chosen;
  }

  void answer_endings() {
    std::size_t size = 0;
    for (std::uint32_t i = 0; i < questions_.size(); ++i) {
      const Ending end = ending(database_.rules(), position(i));
      if (end == Ending::none) open_[size++] = i;
      if (end != Ending::none && end != Ending::full_board) answers_[i] = {Outcome::loss, 0, 0};
    }
    open_.resize(size);
  }

  // Reads a table for some questions, and returns those that it marks.
  Chosen read(const TableId& id, const Chosen& chosen) {
    if (chosen.empty()) return {};
    std::vector<Stones> stones(chosen.size());
    for (std::size_t k = 0; k < chosen.size(); ++k) {
      const Stones given = questions_[chosen[k]].stones;
      stones[k] = {given[id.mover], given[opponent(id.mover)]};
    }
    const std::vector<int> found = store_.read(id, stones, loop_);
    std::size_t k = 0;
    return choose(chosen, [&](std::size_t i) {
      const int plies = found[k++];
      static_assert(static_cast<std::uint16_t>(Store::unmarked) == Answer::none);
      if (id.metric != Metric::outcome && questions_[i].asked.has(id.metric)) {
        answers_[i].plies(id.metric) = static_cast<std::uint16_t>(plies);
      }
      return plies != Store::unmarked;
    });
  }

  // Finds the wins or the losses among the questions that are still open, and returns them. A
  // table of distances tells those too, which saves decoding the outcomes twice.
  Chosen decide(const TableId& id) {
    const Chosen chosen = choose(open_, [&](std::size_t i) {
      const Asked asked = questions_[i].asked;
      return (id.mover == attacker ? asked.win : asked.loss) && !decided(answers_[i].outcome);
    });
    if (!store_.has(outcomes_of(id))) {
      for (const std::size_t i : chosen) answers_[i].outcome = Outcome::unknown;
      return {};
    }
    Chosen marked = read(id, chosen);
    for (const std::size_t i : marked) {
      answers_[i].outcome = id.mover == attacker ? Outcome::win : Outcome::loss;
    }
    return marked;
  }

  // The dtc that the summary allows at most. Without a no-progress limit no question can use it.
  [[nodiscard]] int longest_dtc(Role mover) const {
    const TableId id = {subspace_, mover, Metric::dtc};
    if (!database_.rules().has_limit() || !store_.has(id)) return Answer::none + 1;
    return std::max(1, static_cast<int>(store_.summary(id).counts.size()) - 1);
  }

  // Gives a dtc to those of the wins or losses that need no lookup for it.
  void add_plain_dtc(const Chosen& marked, int longest) {
    const bool is_one = !has_tables(database_.rules(), subspace_, Metric::dtc);
    for (const std::size_t i : marked) {
      const Asked asked = questions_[i].asked;
      if (!asked.dtc || answers_[i].dtc != Answer::none) continue;
      if (is_one || longest <= asked.harmless_dtc) answers_[i].dtc = is_one ? 1 : longest;
    }
  }

  [[nodiscard]] bool lacks(std::size_t i, Metric metric) {
    return questions_[i].asked.has(metric) && answers_[i].plies(metric) == Answer::none;
  }

  void read_losses() {
    const int longest = longest_dtc(defender);
    const auto is_needed = [&](Metric metric) {
      return store_.has({subspace_, defender, metric}) &&
             std::ranges::any_of(questions_, [&](const Question& question) {
               const Asked asked = question.asked;
               return asked.loss && asked.has(metric) && asked.harmless_dtc < longest;
             });
    };
    const bool by_dtw = is_needed(Metric::dtw);
    const Metric first = is_needed(Metric::dtc) ? Metric::dtc
                         : by_dtw               ? Metric::dtw
                                                : Metric::outcome;
    const Chosen losses = decide({subspace_, defender, first});
    add_plain_dtc(losses, longest);
    if (!by_dtw) return;
    read({subspace_, defender, Metric::dtw},
         choose(losses, [&](std::size_t i) { return lacks(i, Metric::dtw); }));
  }

  // No table stores the distance of a win. It is one ply more than the quickest loss that the
  // opponent can be left with. A capture or placement that wins makes the quiet moves needless.
  void read_wins(std::size_t round_size) {
    const Chosen all = decide({subspace_, attacker});
    add_plain_dtc(all, longest_dtc(attacker));
    const Chosen wins =
        choose(all, [&](std::size_t i) { return lacks(i, Metric::dtc) || lacks(i, Metric::dtw); });
    std::vector<Asked> doubtful(wins.size());
    for (const bool progress : {true, false}) {
      const auto ask = [&](std::size_t win, Questions& after) {
        ask_moves(wins[win], progress, after);
      };
      const auto tell = [&](std::size_t win, std::size_t /*before*/,
                            std::span<const Answer> after) {
        take_quickest(wins[win], progress, after, doubtful[win]);
      };
      look_up(database_, {wins.size(), ask, tell, {}, round_size}, loop_);
    }
    for (std::size_t win = 0; win < wins.size(); ++win) settle(wins[win], doubtful[win]);
  }

  // A move into a missing table might be quicker than any distance but 1.
  void settle(std::size_t i, Asked doubtful) {
    for (const Metric metric : distance_metrics) {
      if (doubtful.has(metric) && answers_[i].plies(metric) != 1) {
        answers_[i].plies(metric) = Answer::none;
      } else if (lacks(i, metric)) {
        throw win_without_move(store_, database_.rules(), position(i));
      }
    }
  }

  void ask_moves(std::size_t i, bool progress, Questions& after) const {
    const Asked asked = questions_[i].asked;
    const bool for_dtc = asked.dtc && answers_[i].dtc != 1;
    if (!for_dtc && !asked.dtw) return;
    const Position win = position(i);
    auto& moves = per_thread<std::vector<Move>>();
    legal_moves(database_.rules(), win, moves);
    for (const Move& move : moves) {
      if (move.makes_progress() != progress) continue;
      after.add(play(win, move), {.win = false, .dtc = for_dtc && !progress, .dtw = asked.dtw});
    }
  }

  // Lowers the distances of a win to those through some of its moves, and notes the metrics in
  // which one of those needs a missing table.
  void take_quickest(std::size_t i, bool progress, std::span<const Answer> after, Asked& doubtful) {
    Answer& win = answers_[i];
    for (Answer next : after) {
      if (next.outcome != Outcome::loss && next.outcome != Outcome::unknown) continue;
      if (progress && next.outcome == Outcome::loss) next.dtc = 0;
      doubtful.dtc = doubtful.dtc || next.dtc == Answer::none;
      doubtful.dtw = doubtful.dtw || next.dtw == Answer::none;
      for (const Metric metric : distance_metrics) {
        if (!questions_[i].asked.has(metric)) continue;
        win.plies(metric) = std::min<int>(win.plies(metric), next.plies(metric) + 1);
      }
    }
  }

  const Database& database_;
  const Store& store_;
  Subspace subspace_;
  std::span<const Question> questions_;
  Loop loop_;
  std::vector<Answer> answers_;
  Chosen open_;  // the questions in which the game is not over
};

}  // namespace

std::vector<Answer> subspace_answers(const Database& database, const Subspace& subspace,
                                     std::span<const Question> questions, Loop loop,
                                     std::size_t round_size) {
  return SubspaceReader(database, subspace, questions, loop).answers(round_size);
}

}  // namespace merels
