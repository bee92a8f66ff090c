#include "study/certificate/replies.hpp"

#include <algorithm>
#include <bit>

#include "system/error.hpp"
#include "system/machine/threads.hpp"

namespace merels {
namespace {

// These weights price a new member, in units of one slide that it leaves the opponent. The last is
// taken off for each doubling of the members that its formation has already. On the five-stone
// game, five other choices of weights gave sets that were 0 to 14% larger.
constexpr int cost_per_threat = 4;
constexpr int capture_bonus = 4;
constexpr int bonus_per_doubling = 1;

// The empty points on which the opponent can close a mill with its next move.
Points mill_threats(Points stones, Points empty, bool moves_anywhere) {
  const Points anywhere = moves_anywhere ? all_points : 0;
  const Points before = clockwise(stones);  // A stone stands just before these points.
  const Points after = anticlockwise(stones);
  const Points along_spoke = stones << ring_size | stones >> ring_size;
  // Rotating the three rings shows each point the other two on its spoke.
  const Points spoke_pairs = (stones << 8 | stones >> 16) & (stones << 16 | stones >> 8);
  // Each line has two stones of a mill, and a third that can step in from outside that mill.
  const Points midpoints =
      (before & after & (along_spoke | anywhere)) | (spoke_pairs & (before | after | anywhere));
  const Points corners = (before & clockwise(before) & (after | anywhere)) |
                         (after & anticlockwise(after) & (before | anywhere));
  return ((midpoints & side_midpoints) | (corners & ~side_midpoints)) & empty;
}

}  // namespace

OpponentWins::OpponentWins(const Folder& folder, const Subspace& subspace, int threads)
    : index_(subspace.mover_board, subspace.other_board), bits_(index_.size() / 8) {
  const Table table = folder.open({subspace, attacker});
  std::vector<BlockDecoder> decoders(team_size(threads));
  parallel_for(table.block_count(), threads, [&](std::size_t block, int thread) {
    std::ranges::copy(table.read_bits(block, decoders[thread]),
                      &bits_[block * slots_per_block(Metric::outcome) / 8]);
  });
}

Replier::Replier(const Rules& rules, const Numbering& numbering, const Destinations& destinations,
                 Points stones, int hand)
    : rules_(rules), numbering_(numbering), destinations_(destinations) {
  for_each_landing(rules, stones, hand, all_points & ~stones, [&](Point from, Point to) {
    const Points after = after_landing(stones, from, to);
    const FormationRef reference = numbering.formation_of(after);
    replies_.push_back({only(to), after, rules.board().mills_through(after, to) > 0, reference,
                        numbering.formations(count(after))[reference.number],
                        destinations[0].set->size(reference.number)});
  });
  std::ranges::sort(replies_, std::greater(), &Reply::members);
}

// Most positions have a reply into the set already. One tight loop for each reply finds those, and
// only the rest are looked at one by one.
void Replier::answer(std::vector<Points> opponents) const {
  for (const Reply& reply : replies_) {
    if (!reply.closes_mill && reply.members > 0) drop_answered(reply, opponents);
  }
  std::vector<Candidate> candidates;
  for (const Points opponent : opponents) {
    if (list_candidates(opponent, candidates)) add_cheapest_safe(candidates);
  }
}

// A symmetric formation shows a position in several ways, of which the least is the one stored.
inline PositionRef Replier::locate(const Reply& reply, Points opponent) const {
  const Points image = numbering_.image(reply.reference.symmetry, opponent);
  Points least = image;
  for (const int symmetry : Members<int>(reply.formation.symmetries & ~1U)) {
    least = std::min(least, numbering_.image(symmetry, image));
  }
  return {reply.reference.number, numbering_.rank(reply.formation.stones, least)};
}

// The loop has no branch on its data, since a processor would mispredict it half of the time.
void Replier::drop_answered(const Reply& reply, std::vector<Points>& opponents) const {
  const PositionSet& set = *destinations_[0].set;
  std::size_t kept = 0;
  for (const Points opponent : opponents) {
    // If the point is occupied, the reply is illegal. The lookup is then made with no opposing
    // stones, which keeps it within the bitmap, and its result is ignored.
    const Points legal = (opponent & reply.to) == 0 ? all_points : 0;
    const Points found = set.contains(locate(reply, opponent & legal)) ? 1 : 0;
    opponents[kept] = opponent;
    kept += 1 - (legal & found);
  }
  opponents.resize(kept);
}

// Returns false if the position needs no new member, because a capture wins or leads into the set.
bool Replier::list_candidates(Points opponent, std::vector<Candidate>& candidates) const {
  candidates.clear();
  for (const Reply& reply : replies_) {
    if ((reply.to & opponent) != 0) continue;
    const Points takeable = reply.closes_mill ? rules_.takeable(opponent) : 0;
    if (takeable == 0) candidates.push_back({0, &reply, destinations_.data(), opponent});
    for (const Point taken : Each(takeable)) {
      const Destination& destination = destinations_[1];
      const Points rest = opponent ^ only(taken);
      if (destination.set == nullptr || destination.set->contains(locate(reply, rest)))
        return false;
      candidates.push_back({-capture_bonus, &reply, &destination, rest});
    }
  }
  for (Candidate& candidate : candidates) candidate.cost += cost(candidate);
  return true;
}

// Guesses how many more members a new one will bring in.
int Replier::cost(const Candidate& candidate) const {
  const Subspace& subspace = candidate.destination->subspace;
  const Points empty = all_points & ~(candidate.reply->stones | candidate.opponent);
  const bool anywhere = subspace.mover_hand > 0 || rules_.may_fly(subspace.mover_board, 0);
  const int slides = rules_.board().slides(candidate.opponent, empty);
  const int threats = count(mill_threats(candidate.opponent, empty, anywhere));
  const auto members = candidate.destination->set->size(candidate.reply->reference.number);
  return slides + cost_per_threat * threats -
         bonus_per_doubling * static_cast<int>(std::bit_width(members));
}

void Replier::add_cheapest_safe(std::vector<Candidate>& candidates) const {
  while (!candidates.empty()) {
    Candidate& cheapest = *std::ranges::min_element(candidates, {}, &Candidate::cost);
    if (!cheapest.destination->wins->contains(cheapest.reply->stones, cheapest.opponent)) {
      cheapest.destination->set->insert(locate(*cheapest.reply, cheapest.opponent));
      return;
    }
    cheapest = candidates.back();
    candidates.pop_back();
  }
  throw_contradiction();
}

void throw_contradiction() {
  throw Error(Fault::damaged,
              "the tables contradict each other: a position that is not lost has no safe move");
}

}  // namespace merels
