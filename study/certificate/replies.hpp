// The prover's side of a certificate: for each position that the opponent can bring about, a reply
// that leads into the set.
#pragma once

#include <vector>

#include "db/index/index.hpp"
#include "db/table/folder.hpp"
#include "study/certificate/position_set.hpp"

namespace merels {

// A whole table of wins in memory, which tells where the prover must not move.
class OpponentWins {
 public:
  OpponentWins(const Folder& folder, const Subspace& subspace, int threads);

  [[nodiscard]] bool contains(Points prover, Points opponent) const {
    const Slot slot = index_.slot(Stones{opponent, prover});
    return (bits_[slot / 8] >> slot % 8 & 1) != 0;
  }

 private:
  Index index_;
  Bytes bits_;
};

// A subspace that the prover's replies lead into. It has no set if the opponent has then lost.
struct Destination {
  Subspace subspace = {};
  PositionSet* set = nullptr;
  const OpponentWins* wins = nullptr;
};

// Where replies lead, by the number of stones that they take.
using Destinations = std::array<Destination, 2>;

// Throws the Error for tables that call a position safe although the opponent wins it.
[[noreturn]] void throw_contradiction();

// Answers positions that share the prover's stones and have the prover to move.
class Replier {
 public:
  Replier(const Rules& rules, const Numbering& numbering, const Destinations& destinations,
          Points stones, int hand);

  // Makes sure that against each of these sets of opposing stones, some reply wins at once or leads
  // into its destination's set. Throws Error if the tables leave a position no safe reply.
  void answer(std::vector<Points> opponents) const;

 private:
  // A move of the prover's, apart from the stone that it may take.
  struct Reply {
    Points to = 0;
    Points stones = 0;  // afterwards
    bool closes_mill = false;
    FormationRef reference = {};
    Formation formation = {};
    std::uint32_t members = 0;  // how many positions the set had with this formation
  };

  // A reply with its capture, as a new member of a set.
  struct Candidate {
    int cost = 0;
    const Reply* reply = nullptr;
    const Destination* destination = nullptr;
    Points opponent = 0;
  };

  [[nodiscard]] PositionRef locate(const Reply& reply, Points opponent) const;
  void drop_answered(const Reply& reply, std::vector<Points>& opponents) const;
  [[nodiscard]] bool list_candidates(Points opponent, std::vector<Candidate>& candidates) const;
  [[nodiscard]] int cost(const Candidate& candidate) const;
  void add_cheapest_safe(std::vector<Candidate>& candidates) const;

  const Rules& rules_;
  const Numbering& numbering_;
  const Destinations& destinations_;
  std::vector<Reply> replies_;  // those into the most used formations first
};

}  // namespace merels
