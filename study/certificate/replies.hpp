// The prover's side of a certificate: for each position that the opponent can bring about, a reply
// that leads into the set.
#pragma once

#include <vector>

#include "db/index/slot_finder.hpp"
#include "db/table/folder.hpp"
#include "study/certificate/captures.hpp"
#include "study/certificate/cost.hpp"
#include "study/certificate/position_set.hpp"

namespace merels {

// A whole table of wins in memory, which tells where the prover must not move.
class OpponentWins {
 public:
  OpponentWins(PagePool& pool, const Folder& folder, const Subspace& subspace, int threads);

  // Finds a position's slot, and starts to fetch its bit.
  [[nodiscard]] Slot find(Points prover, Points opponent) const {
    const Slot slot = finder_.slot(Stones{opponent, prover});
    __builtin_prefetch(bits_.data() + slot / 8);
    return slot;
  }
  [[nodiscard]] bool contains(Slot slot) const {
    return (bits_.data()[slot / 8] >> slot % 8 & 1) != 0;
  }

 private:
  SlotFinder finder_;
  Pages bits_;
};

// A subspace that the prover's replies lead into. It has no set if the opponent has then lost.
struct Destination {
  Subspace subspace = {};
  PositionSet* set = nullptr;
  const OpponentWins* wins = nullptr;
};

// Where replies lead, by the number of stones that they take.
using Destinations = ByTaken<Destination>;

// Throws the Error for tables that call a position safe although the opponent wins it.
[[noreturn]] void throw_contradiction();

// Answers positions that share the prover's stones and have the prover to move. Nearly every lookup
// misses the cache, so each stage goes through all the positions, and many misses overlap. It holds
// working memory, so each thread needs its own.
class Replier {
 public:
  Replier(const Rules& rules, const Numbering& numbering) : rules_(rules), numbering_(numbering) {}

  // Makes sure that against each of these sets of opposing stones, some reply wins at once or leads
  // into its destination's set. Throws Error if the tables leave a position no safe reply.
  void answer(const Destinations& destinations, Points stones, int hand,
              std::span<const Points> opponents);

 private:
  // A move of the prover's, with the number of stones that it takes but not which they are.
  struct Reply {
    Points to = 0;
    Points stones = 0;  // afterwards
    int captures = 0;
    FormationRef reference = {};
    Formation formation = {};
    const PositionSet::Bitmap* members = nullptr;  // null if the reply wins at once
    int cost = 0;
  };

  // An open position, whose candidates are those from `first` to before `end`.
  struct Choice {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    Slot slot = 0;  // of the last candidate, in the table of wins
  };

  void list_replies(Points stones, int hand, int victims);
  void drop_answered(const Reply& reply);
  void drop_answered_by_capture(const Reply& reply);
  void list_candidates(std::span<const Points> opponents);
  void try_cheapest();
  [[nodiscard]] std::uint32_t rank_after(const Reply& reply, Points opponent) const;

  const Rules& rules_;
  const Numbering& numbering_;
  Destinations destinations_;
  std::vector<Reply> replies_;  // the cheapest first
  std::vector<Points> open_;    // the opposing stones that have no answer yet
  std::vector<Choice> choices_;

  // A *candidate* is a reply with its capture, as a new member. They lie in arrays, for vectors.
  static constexpr std::size_t most_candidates = 4096;
  std::array<Points, most_candidates> provers_ = {};
  std::array<Points, most_candidates> opponents_ = {};
  std::array<int, most_candidates> costs_ = {};
  std::array<std::uint8_t, most_candidates> reply_numbers_ = {};
};

}  // namespace merels
