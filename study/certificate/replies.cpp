#include "study/certificate/replies.hpp"

#include <algorithm>
#include <tuple>

#include "system/error.hpp"
#include "system/fast_instructions.hpp"
#include "system/machine/threads.hpp"

namespace merels {

OpponentWins::OpponentWins(PagePool& pool, const Folder& folder, const Subspace& subspace,
                           int threads)
    : finder_(standard_board, subspace.mover_board, subspace.other_board),
      bits_(pool, finder_.size() / 8) {
  const Table table = folder.open({subspace, attacker});
  std::vector<BlockDecoder> decoders(team_size(threads));
  parallel_for(table.block_count(), threads, [&](std::size_t block, int thread) {
    std::ranges::copy(table.read_bits(block, decoders[thread]),
                      bits_.data() + block * slots_per_block(Metric::outcome) / 8);
  });
}

void Replier::answer(const Destinations& destinations, Points stones, int hand,
                     std::span<const Points> opponents) {
  if (opponents.empty()) return;
  destinations_ = destinations;
  open_.assign(opponents.begin(), opponents.end());
  with_fast_instructions([&] {
    const int victims = count(opponents.front());
    list_replies(stones, hand, victims);
    // Most positions have a reply into the set already.
    for (const Reply& reply : replies_) {
      if (reply.captures == 0 && !reply.members->empty()) drop_answered(reply);
    }
    for (const Reply& reply : replies_) {
      if (reply.captures > 0) drop_answered_by_capture(reply);
    }
    // A reply is one candidate, or one for each way to make its captures.
    const ByTaken<int> ways = {1, victims, victims * (victims - 1) / 2};
    std::size_t most = 1;
    for (const Reply& reply : replies_) most += ways[reply.captures];
    for (std::span<const Points> rest = open_; !rest.empty();) {
      const std::size_t size = std::min({most_candidates / most, std::size_t{64}, rest.size()});
      list_candidates(rest.first(size));
      while (!choices_.empty()) try_cheapest();
      rest = rest.subspan(size);
    }
  });
}

void Replier::list_replies(Points stones, int hand, int victims) {
  replies_.clear();
  for_each_landing(
      as_stated(rules_), stones, hand, ring_points & ~stones, [&](Point from, Point to) {
        const Points after = after_landing(stones, from, to);
        const int most = most_taken(rules_, after, from, to, victims);
        for (int captures = fewest_taken(rules_, most); captures <= most; ++captures) {
          replies_.push_back({only(to), after, captures, numbering_.formation_of(after)});
        }
      });
  for (Reply& reply : replies_) {
    reply.formation = numbering_.formations(count(reply.stones))[reply.reference.number];
    const PositionSet* const set = destinations_[reply.captures].set;
    if (set == nullptr) continue;
    reply.members = &set->of(reply.reference.number);
    reply.cost =
        formation_cost(reply.stones, reply.members->size()) + reply.captures * capture_cost;
  }
  std::ranges::sort(replies_, {}, [](const Reply& reply) {
    return std::tuple(reply.cost, reply.stones, reply.captures);
  });
}

// A symmetric formation shows a position in several ways, of which the least is the one stored.
std::uint32_t Replier::rank_after(const Reply& reply, Points opponent) const {
  const Points image = numbering_.image(reply.reference.symmetry, opponent);
  Points least = image;
  for (const int symmetry : Members<int>(reply.formation.symmetries & ~1U)) {
    least = std::min(least, numbering_.image(symmetry, image));
  }
  return numbering_.rank(reply.formation.stones, least);
}

// The loops have no branch on their data, since a processor would mispredict it half of the time.
void Replier::drop_answered(const Reply& reply) {
  const Reply own = reply;  // which the compiler may keep in registers
  std::array<std::uint32_t, 128> ranks;
  Points* kept = open_.data();
  for (std::span<const Points> rest = open_; !rest.empty();) {
    const std::size_t size = std::min(ranks.size(), rest.size());
    for (std::size_t i = 0; i < size; ++i) {
      // If the point is occupied, the reply is illegal. The lookup is then made with no opposing
      // stones, which keeps it within the bitmap, and its result is ignored.
      ranks[i] = rank_after(own, rest[i] & (0U - static_cast<Points>((rest[i] & own.to) == 0)));
      own.members->prefetch(ranks[i]);
    }
    for (std::size_t i = 0; i < size; ++i) {
      const Points opponent = *kept = rest[i];
      kept += static_cast<int>((opponent & own.to) != 0) |
              static_cast<int>(!own.members->contains(ranks[i]));
    }
    rest = rest.subspan(size);
  }
  open_.resize(kept - open_.data());
}

void Replier::drop_answered_by_capture(const Reply& reply) {
  if (reply.members != nullptr && reply.members->empty()) return;
  std::erase_if(open_, [&](Points opponent) {
    if ((opponent & reply.to) != 0) return false;
    if (reply.members == nullptr) return true;
    bool found = false;
    for_each_remainder(rules_, opponent, reply.captures, [&](Points rest) {
      found |= reply.members->contains(rank_after(reply, rest));
    });
    return found;
  });
}

void Replier::list_candidates(std::span<const Points> opponents) {
  std::uint32_t size = 0;
  choices_.clear();
  for (const Points opponent : opponents) {
    const std::uint32_t first = size;
    for (std::size_t number = 0; number < replies_.size(); ++number) {
      const Reply& reply = replies_[number];
      // An illegal reply is written too, and then overwritten.
      for_each_remainder(rules_, opponent, reply.captures, [&](Points rest) {
        provers_[size] = reply.stones;
        opponents_[size] = rest;
        costs_[size] = reply.cost;
        reply_numbers_[size] = static_cast<std::uint8_t>(number);
        size += static_cast<int>((opponent & reply.to) == 0);
      });
    }
    choices_.push_back({first, size});
  }
  const Subspace& next = destinations_[0].subspace;
  const auto anywhere = [&](int board, int hand) {
    return hand > 0 || rules_.may_fly(board, 0) ? ring_points : 0;
  };
  const PositionCost cost = {anywhere(next.other_board, next.other_hand),
                             anywhere(next.mover_board, next.mover_hand)};
  for (std::size_t i = 0; i < size; ++i) costs_[i] += cost(provers_[i], opponents_[i]);
}

// Takes each open position's cheapest candidate off its list, and adds it to the set if it is safe.
void Replier::try_cheapest() {
  for (Choice& choice : choices_) {
    if (choice.first == choice.end) throw_contradiction();
    // With the number in the low bits, a minimum finds the place of the least cost.
    int least = std::numeric_limits<int>::max();
    for (std::uint32_t i = choice.first; i < choice.end; ++i) {
      least = std::min<int>(least, costs_[i] * int{most_candidates} + i);
    }
    const std::uint32_t cheapest = least & (most_candidates - 1);
    const std::uint32_t last = --choice.end;
    std::swap(opponents_[cheapest], opponents_[last]);
    std::swap(reply_numbers_[cheapest], reply_numbers_[last]);
    costs_[cheapest] = costs_[last];
    const Reply& reply = replies_[reply_numbers_[last]];
    choice.slot = destinations_[reply.captures].wins->find(reply.stones, opponents_[last]);
  }
  std::erase_if(choices_, [&](const Choice& choice) {
    const Reply& reply = replies_[reply_numbers_[choice.end]];
    const Destination& destination = destinations_[reply.captures];
    if (destination.wins->contains(choice.slot)) return false;
    destination.set->insert(reply.reference.number, rank_after(reply, opponents_[choice.end]));
    return true;
  });
}

void throw_contradiction() {
  throw Error(Fault::damaged,
              "the tables contradict each other: a position that is not lost has no safe move");
}

}  // namespace merels
