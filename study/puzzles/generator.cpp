#include "study/puzzles/generator.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "db/index/symmetry.hpp"
#include "game/search.hpp"
#include "study/puzzles/appeal.hpp"

namespace merels {
namespace {

// A position with a larger lead in stones is not worth its lookups.
constexpr int largest_lead = 3;

// Each puzzle is the most appealing of what this many more games have to offer. More games take
// longer in proportion, and give better puzzles.
constexpr int games_per_puzzle = 12;

// The search for one puzzle is given up after this many games, which take a few seconds.
constexpr int most_games_per_puzzle = 1500;

// It is given up sooner if no game has reached a table. The number is an estimate of what even the
// smallest table, of three stones against three, needs.
constexpr int most_games_without_tables = 200;

// Candidates wait for later puzzles, but one that is this far down will never be the best.
constexpr std::size_t most_candidates = 200;

// A candidate is compared with this many of the latest puzzles, so that a sheet has variety.
constexpr std::size_t recent_puzzles = 4;

// A game opens at random for variety, and stops after a long shuffle, which brings few new
// positions. Both lengths are in plies, and are estimates.
constexpr std::size_t random_plies = 4;
constexpr int longest_shuffle = 12;

// A player looks 1 to 3 plies ahead, which gives both mistakes and sense. Whoever has more stones
// looks least far, so that games stay close and reach endgames in which the result is still open.
int depth_for(const Position& position, std::mt19937_64& random) {
  const int lead = lead_in_stones(position);
  if (lead != 0) return lead > 0 ? 1 : 3;
  return static_cast<int>(random() % 3) + 1;
}

// The moves of a game between two weak players. It needs no database, so its positions also reach
// the tables of a partial one.
std::vector<Move> weak_game(const Rules& rules, std::mt19937_64& random) {
  Search search(rules);
  std::vector<Move> game;
  Position position = start_position(rules);
  while (position.quiet_plies < longest_shuffle && !drawn_by_limit(rules, position)) {
    std::vector<Move> moves = legal_moves(rules, position);
    if (moves.empty()) break;
    if (game.size() >= random_plies) {
      moves = search.best_moves(position, moves, depth_for(position, random));
    }
    game.push_back(moves[random() % moves.size()]);
    position = play(position, game.back());
  }
  return game;
}

}  // namespace

bool PuzzleFilter::admits_phase(const Position& position) const {
  return !moving_phase || *moving_phase == subspace_of(position).moving_phase();
}

bool PuzzleFilter::admits(const Position& position, Outcome outcome) const {
  if (!admits_phase(position)) return false;
  return kind ? outcome == outcome_of(*kind) : outcome == Outcome::win || outcome == Outcome::draw;
}

PuzzleGenerator::PuzzleGenerator(Database database, std::uint64_t seed, const PuzzleFilter& filter,
                                 Loop loop)
    : database_(std::move(database)), filter_(filter), loop_(loop), random_(seed) {}

std::optional<Puzzle> PuzzleGenerator::next(const std::function<void()>& still_searching) {
  for (int games = 0; games < most_games_per_puzzle; games += games_per_puzzle) {
    if (games >= most_games_without_tables && unknown_ && !any_value_known_) break;
    if (still_searching) still_searching();
    search_games();
    if (std::optional<Puzzle> puzzle = take_best()) return puzzle;
  }
  if (unknown_ && used_.empty()) throw MissingTableError(database_.missing_table(*unknown_));
  return std::nullopt;
}

// Each game has a seed of its own, so the order in which the threads take them does not matter.
void PuzzleGenerator::search_games() {
  std::vector<std::uint64_t> seeds(games_per_puzzle);
  for (std::uint64_t& seed : seeds) seed = random_();
  std::vector<Findings> games(seeds.size());
  loop_(seeds.size(), [&](std::size_t i) { games[i] = search_game(seeds[i]); });
  for (Findings& game : games) {
    ++games_;
    any_value_known_ = any_value_known_ || game.any_value_known;
    if (game.unknown) unknown_ = game.unknown;
    for (Puzzle& puzzle : game.puzzles) {
      const int appeal = appeal_of(database_.rules(), puzzle);
      candidates_.push_back({std::move(puzzle), appeal, games_});
    }
  }
}

PuzzleGenerator::Findings PuzzleGenerator::search_game(std::uint64_t seed) const {
  std::mt19937_64 random(seed);
  const std::vector<Move> game = weak_game(database_.rules(), random);
  Findings findings;
  std::set<std::uint64_t> seen;
  Position position = start_position(database_.rules());
  for (auto move = game.begin(); move != game.end(); position = play(position, *move++)) {
    if (std::abs(lead_in_stones(position)) > largest_lead || !filter_.admits_phase(position))
      continue;
    if (!seen.insert(symmetry_key(database_.rules().board(), position)).second) continue;
    const Outcome outcome = database_.try_value(position, Metric::outcome).outcome;
    if (outcome == Outcome::unknown) {
      findings.unknown = position;
      continue;
    }
    findings.any_value_known = true;
    try {
      std::optional<Puzzle> puzzle = candidate_at(position, outcome);
      if (!puzzle) continue;
      puzzle->game.assign(game.begin(), move);
      findings.puzzles.push_back(std::move(*puzzle));
    } catch (const MissingTableError&) {
      findings.unknown = position;
    }
  }
  return findings;
}

// The tests come in the order of their cost.
std::optional<Puzzle> PuzzleGenerator::candidate_at(const Position& position,
                                                    Outcome outcome) const {
  if (!filter_.admits(position, outcome)) return std::nullopt;
  const std::vector<Move> keys = only_moves(database_, position, outcome);
  if (keys.empty()) return std::nullopt;
  // Unless the easiest puzzles are wanted, the first move must not be the obvious one. If they
  // are, it must be within their depth.
  const Rules& rules = database_.rules();
  if (filter_.least_difficulty > 2 && search_finds(rules, position, keys, 2)) return std::nullopt;
  if (filter_.most_difficulty <= 4 &&
      !search_finds(rules, position, keys, filter_.most_difficulty)) {
    return std::nullopt;
  }
  std::optional<Puzzle> puzzle = unrated_puzzle_at(database_, position);
  return puzzle && puzzle->solution.strong_replies ? puzzle : std::nullopt;
}

// Rates the candidates, the most appealing first, until one has a difficulty that is wanted.
std::optional<Puzzle> PuzzleGenerator::take_best() {
  std::stable_sort(
      candidates_.begin(), candidates_.end(),
      [&](const Candidate& a, const Candidate& b) { return priority(a) > priority(b); });
  if (candidates_.size() > most_candidates) candidates_.resize(most_candidates);
  while (!candidates_.empty()) {
    Candidate best = std::move(candidates_.front());
    candidates_.erase(candidates_.begin());
    if (!is_new(best.puzzle)) continue;
    Puzzle puzzle = rated(database_, std::move(best.puzzle));
    if (!filter_.admits(puzzle.difficulty)) continue;
    std::erase_if(candidates_, [&](const Candidate& other) { return other.game == best.game; });
    remember(puzzle);
    return puzzle;
  }
  return std::nullopt;
}

int PuzzleGenerator::priority(const Candidate& candidate) const {
  int result = candidate.appeal;
  for (const Puzzle& earlier : recent_) result -= likeness(candidate.puzzle, earlier);
  return result;
}

bool PuzzleGenerator::is_new(const Puzzle& puzzle) const {
  const std::vector<Position> positions = solver_positions(puzzle.position, puzzle.solution.moves);
  return std::none_of(positions.begin(), positions.end(), [&](const Position& position) {
    return used_.contains(symmetry_key(database_.rules().board(), position));
  });
}

void PuzzleGenerator::remember(const Puzzle& puzzle) {
  for (const Position& position : solver_positions(puzzle.position, puzzle.solution.moves)) {
    used_.insert(symmetry_key(database_.rules().board(), position));
  }
  recent_.push_back(puzzle);
  if (recent_.size() > recent_puzzles) recent_.erase(recent_.begin());
}

}  // namespace merels
