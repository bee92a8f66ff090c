#include "study/openings/tree.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "db/index/symmetry.hpp"
#include "db/query/pressure.hpp"
#include "game/records/record.hpp"
#include "system/not_ready.hpp"

namespace merels {
namespace {

// What it adds to a move's pressure that its position is in the repertoire already, and that one
// more of the ply's positions could reach it. The weights are estimates.
constexpr double known_position_bonus = 0.3;
constexpr double shared_position_bonus = 0.05;

using Place = std::tuple<std::uint64_t, Colour, int>;

// Positions with the same place have the same future, up to symmetry.
Place place_of(const Rules& rules, const Position& position) {
  return {symmetry_key(rules.board(), position), position.turn,
          rules.has_limit() ? position.quiet_plies : 0};
}

// A move with its mirror images.
struct Candidate {
  RankedMove ranked;
  Place place;
  std::vector<Move> mirrors = {};
};

using Candidates = std::vector<Candidate>;

class TreeBuilder {
 public:
  TreeBuilder(const Database& database, OpeningTree& tree, Loop loop)
      : database_(database), rules_(tree.rules), tree_(tree), nodes_(tree.nodes), loop_(loop) {}

  void build(int depth) {
    places_.emplace(place_of(rules_, nodes_[0].position), 0);
    std::vector<std::size_t> open = {0};
    for (int ply = 1; ply <= depth && !open.empty(); ++ply) {
      const std::size_t first = nodes_.size();
      add_ply(open);
      if (tree_.size() > most_plies) refuse_size(ply);
      open.clear();
      for (std::size_t node = first; node < nodes_.size(); ++node) {
        if (!nodes_[node].refutation && !nodes_[node].same_as) open.push_back(node);
      }
    }
    for_each_item(nodes_.size(), [&](std::size_t i) {
      OpeningNode& node = nodes_[i];
      if (!node.refutation) return;
      node.refutation =
          refutation_of(database_, nodes_[node.parent].position, node.position, Outcome::loss);
    });
  }

 private:
  void add_ply(const std::vector<std::size_t>& open) {
    const std::optional<Colour> side = tree_.request.side;
    const bool chooses = nodes_[open.front()].position.turn == side;
    std::vector<Candidates> choices(open.size());
    for_each_item(open.size(), [&](std::size_t i) {
      choices[i] = candidates(nodes_[open[i]].position, chooses);
    });
    if (chooses) keep_one_each(choices);
    for (std::size_t i = 0; i < open.size(); ++i) {
      for (const Candidate& candidate : choices[i]) {
        const bool loses = candidate.ranked.value.outcome == Outcome::loss &&
                           nodes_[open[i]].outcome != Outcome::win;
        if (!side && candidate.ranked.value.outcome != opposite(nodes_[open[i]].outcome)) continue;
        OpeningNode& node = add_node(open[i], candidate);
        if (loses) node.refutation.emplace();
        // A reply that transposes still gets its answer, which then transposes in turn.
        if (loses || (side && !chooses)) continue;
        const auto [known, is_new] = places_.emplace(candidate.place, nodes_.size() - 1);
        if (!is_new && nodes_[known->second].ply < tree_.request.depth) {
          node.same_as = known->second;
        }
      }
      if (!side) note_losing_replies(nodes_[open[i]], choices[i]);
    }
  }

  // Best first. Only the repertoire's own moves are worth their pressure and distances.
  [[nodiscard]] Candidates candidates(const Position& position, bool chooses) const {
    if (drawn_by_limit(rules_, position)) return {};
    std::vector<RankedMove> moves = database_.moves_by_value(position, Metric::outcome);
    if (moves.empty()) return {};
    if (moves.back().value.outcome == Outcome::unknown) {
      throw MissingTableError(database_.missing_table(position));
    }
    if (chooses && moves.front().value.outcome == Outcome::draw) {
      std::erase_if(moves, [](const RankedMove& it) { return it.value.outcome != Outcome::draw; });
      sort_by_pressure(database_, position, moves);
    } else if (chooses) {
      moves = {database_.moves(position).front()};
    }
    Candidates classes;
    for (const RankedMove& ranked : moves) {
      const Place place = place_of(rules_, play(position, ranked.move));
      const auto same = std::ranges::find(classes, place, &Candidate::place);
      if (same != classes.end()) {
        same->mirrors.push_back(ranked.move);
      } else {
        classes.push_back({ranked, place});
      }
    }
    return classes;
  }

  // Chooses for traps, and for positions that several lines share. `choices` may have the same
  // class twice, and then both get the same move.
  void keep_one_each(std::vector<Candidates>& choices) const {
    std::map<Place, int> ways;
    for (const Candidates& list : choices) {
      for (const Candidate& candidate : list) ++ways[candidate.place];
    }
    std::set<Place> chosen;
    std::map<std::set<Place>, Place> chosen_among;
    const auto merit = [&](const Candidate& it) {
      const bool known = chosen.contains(it.place) || places_.contains(it.place);
      return (it.ranked.pressure ? it.ranked.pressure->score : 0) +
             (known ? known_position_bonus : shared_position_bonus * (ways[it.place] - 1));
    };
    for (Candidates& list : choices) {
      if (list.empty()) continue;
      std::set<Place> among;
      for (const Candidate& candidate : list) among.insert(candidate.place);
      const Place best = std::ranges::max_element(list, {}, merit)->place;
      const Place place = chosen_among.emplace(std::move(among), best).first->second;
      chosen.insert(place);
      list = {*std::ranges::find(list, place, &Candidate::place)};
      list.front().mirrors.clear();
    }
  }

  OpeningNode& add_node(std::size_t parent, const Candidate& candidate) {
    const RankedMove& ranked = candidate.ranked;
    nodes_[parent].children.push_back(nodes_.size());
    nodes_.push_back({.position = play(nodes_[parent].position, ranked.move),
                      .outcome = ranked.value.outcome,
                      .ply = nodes_[parent].ply + 1,
                      .parent = parent,
                      .move = ranked.move,
                      .mirrors = candidate.mirrors});
    nodes_.back().losing_replies = losing_replies(database_, nodes_[parent].position, ranked);
    return nodes_.back();
  }

  static void note_losing_replies(OpeningNode& node, const Candidates& replies) {
    for (const Candidate& reply : replies) {
      if (node.outcome == Outcome::win || reply.ranked.value.outcome != Outcome::loss) continue;
      node.losing_replies.push_back(reply.ranked.move);
      node.losing_replies.insert(node.losing_replies.end(), reply.mirrors.begin(),
                                 reply.mirrors.end());
    }
  }

  void for_each_item(std::size_t items, const LoopBody& body) const {
    Attempts attempts;
    loop_(items, [&](std::size_t i) { attempts.run([&] { body(i); }); });
    attempts.require_complete();
  }

  [[noreturn]] void refuse_size(int ply) const {
    refuse("the tree is too large to read: it has " + std::to_string(tree_.size()) +
           " moves by ply " + std::to_string(ply) + ", and a record holds " +
           std::to_string(most_plies) + "; the greatest depth from here is " +
           std::to_string(ply - 1));
  }

  const Database& database_;
  const Rules& rules_;
  OpeningTree& tree_;
  std::vector<OpeningNode>& nodes_;
  Loop loop_;
  std::map<Place, std::size_t> places_;  // the first node of each
};

}  // namespace

std::vector<Move> OpeningTree::line_to(std::size_t node) const {
  std::vector<Move> line = request.moves;
  line.resize(line.size() + nodes[node].ply);
  for (auto move = line.rbegin(); node != 0; node = nodes[node].parent) *move++ = nodes[node].move;
  return line;
}

std::size_t OpeningTree::plies_before(const OpeningNode& node) const {
  return request.start.turn + request.moves.size() + node.ply;
}

std::size_t OpeningTree::size() const {
  return nodes.size() - 1 + std::ranges::count_if(nodes, [](const OpeningNode& node) {
           return node.refutation.has_value();
         });
}

OpeningTree opening_tree(const Database& database, TreeRequest request, Loop loop) {
  const Position root = request.root();
  // A repertoire then has two rounds of replies, each with its answer.
  const int usual_depth = !request.side ? 2 : request.side == root.turn ? 5 : 4;
  const int depth = request.depth.value_or(usual_depth);
  request.depth = depth;
  const Outcome outcome = opposite(database.value(root, Metric::outcome).outcome);
  OpeningTree tree = {database.rules(), std::move(request), {{root, outcome}}};
  TreeBuilder(database, tree, loop).build(depth);
  return tree;
}

}  // namespace merels
