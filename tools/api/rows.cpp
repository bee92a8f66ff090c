// The functions of merels_study.h for searches, samples and puzzles.
#include <merels_study.h>

#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "db/index/symmetry.hpp"
#include "game/notation/notation.hpp"
#include "study/puzzles/generator.hpp"
#include "study/search/find/finder.hpp"
#include "study/search/sample/sampler.hpp"
#include "tools/api/storage.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's
struct merels_rows {
 public:
  merels_rows(const merels_database& handle, const merels::FindQuery& query)
      : source_(std::make_unique<merels::Finder>(handle.database, query, handle.loop)),
        board_(handle.database.rules().board()),
        other_(query.differs_from),
        loop_(handle.loop) {}

  merels_rows(const merels_database& handle, const merels::SampleRequest& request)
      : source_(std::make_unique<merels::Sampler>(handle.database, request, handle.loop)),
        board_(handle.database.rules().board()),
        loop_(handle.loop) {}

  [[nodiscard]] merels_progress progress() const {
    return {source_->found(),
            source_->share_done(),
            source_->done() ? 1U : 0U,
            static_cast<std::uint32_t>(source_->coverage().chosen),
            static_cast<std::uint32_t>(source_->coverage().left_out),
            {}};
  }

  const std::vector<merels_row>& next(std::uint32_t labels, std::size_t most) {
    const bool best = (labels & MERELS_WITH_BEST) != 0;
    merels::StepRequest request = {{std::nullopt, best}, most};
    if (best || (labels & MERELS_WITH_OUTCOME) != 0) request.labels.value = merels::Metric::outcome;
    if ((labels & MERELS_WITH_DISTANCES) != 0) request.labels.value = merels::Metric::dtw;
    // The last step's rows must not add to this one's memory.
    rows_ = decltype(rows_)();
    moves_ = decltype(moves_)();
    step([&] { convert(source_->next(request), labels); });
    return rows_;
  }

  void skip() {
    step([&] { source_->count_next(); });
  }

 private:
  // A step that fails loses its rows, so going on would give a list with a gap in it.
  template <class Step>
  void step(const Step& take) {
    if (failure_) std::rethrow_exception(failure_);
    try {
      take();
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
  }

  void convert(const std::vector<merels::Labelled>& labelled, std::uint32_t labels) {
    using merels::to_c;
    std::vector<std::size_t> firsts = {0};
    for (const merels::Labelled& row : labelled) {
      firsts.push_back(firsts.back() + row.keeping_moves.size());
    }
    rows_.resize(labelled.size());
    moves_.resize(firsts.back());
    loop_.in_ranges(rows_.size(), 1 << 12, [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) {
        const merels::Labelled& row = labelled[i];
        merels_move* const best = moves_.data() + firsts[i];
        std::ranges::transform(row.keeping_moves, best,
                               [](const merels::Move& move) { return to_c(move); });
        const bool with_other = other_ && (labels & MERELS_WITH_OTHER) != 0;
        const merels::Value other =
            with_other ? other_->value(row.position, merels::Metric::outcome) : merels::Value();
        rows_[i] = {
            to_c(row.position),
            to_c(row.value),
            (labels & MERELS_WITH_KEY) != 0 ? merels::symmetry_key(board_, row.position) : 0,
            best,
            row.keeping_moves.size(),
            to_c(other.outcome),
            {}};
      }
    });
  }

  std::unique_ptr<merels::RowSource> source_;
  merels::Board board_;
  std::optional<merels::Database> other_;
  merels::Loop loop_;
  std::exception_ptr failure_;
  std::vector<merels_row> rows_;    // of the latest step
  std::vector<merels_move> moves_;  // the best moves of all those rows
};

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's
struct merels_puzzles {
  merels::PuzzleGenerator generator;
  merels_puzzle latest = {};
  merels::Storage storage = {};  // of that puzzle
};

namespace merels {
namespace {

std::pair<int, int> checked_range(const merels_range& range, const std::string& name) {
  if (range.least < 0 || range.most < range.least) {
    refuse("the range of " + name + " cannot be from " + std::to_string(range.least) + " to " +
           std::to_string(range.most));
  }
  return {range.least, range.most};
}

// Returns whether the phase is the moving one, or nothing for either phase.
std::optional<bool> checked_phase(std::int32_t phase) {
  if (at_most(MERELS_MOVING, phase, "the phase") == MERELS_ANY_PHASE) return std::nullopt;
  return phase == MERELS_MOVING;
}

// Returns nothing for MERELS_UNKNOWN, which stands for any outcome.
std::optional<Outcome> checked_outcome(std::int32_t outcome) {
  if (at_most(MERELS_WIN, outcome, "the outcome") == MERELS_UNKNOWN) return std::nullopt;
  return static_cast<Outcome>(outcome - MERELS_LOSS);
}

NamedValues checked_filter(const merels_filter& given) {
  check_reserved(given.reserved, "merels_filter");
  NamedValues conditions;
  if (given.subspaces != nullptr) conditions.add("subspace", given.subspaces);
  if (given.partial != 0) conditions.add("partial", "");
  if (const auto moving = checked_phase(given.phase))
    conditions.add("phase", *moving ? "moving" : "placing");
  if (const auto outcome = checked_outcome(given.outcome))
    conditions.add("value", to_string(*outcome));
  const auto [least, most] = checked_range(given.plies, "plies");
  if (const Metric metric = checked_detail(given.distance); metric != Metric::outcome) {
    conditions.add(metric == Metric::dtc ? "dtc" : "dtw",
                   std::to_string(least) + "-" + std::to_string(most));
  } else if (most > 0) {
    refuse("a range of plies needs the distance MERELS_DTC or MERELS_DTW");
  }
  return conditions;
}

FindQuery checked_search(const Rules& rules, const merels_search* search) {
  const merels_search& given = required(search, "the search");
  check_reserved(given.reserved, "merels_search");
  FindQuery query = {.filter = read_filter(rules, checked_filter(given.filter)),
                     .zugzwang = given.zugzwang != 0,
                     .pattern = {checked_points(rules, given.mover, "mover"),
                                 checked_points(rules, given.other, "other"),
                                 checked_points(rules, given.empty, "empty")},
                     .longest = given.longest != 0};
  if (given.best_moves != nullptr)
    query.best_moves = checked_range(*given.best_moves, "best moves");
  if (given.differs != nullptr) query.differs_from = given.differs->database;
  query.choose_other_outcome(checked_outcome(given.other_outcome));
  if (given.first > 0) query.limit = given.first;
  return query;
}

SampleRequest checked_sampling(const Rules& rules, const merels_sampling* sampling) {
  const merels_sampling& given = required(sampling, "the sampling");
  check_reserved(given.reserved, "merels_sampling");
  return {.filter = read_sample_request(rules, checked_filter(given.filter)).filter,
          .count = given.count,
          .seed = given.seed,
          .from_play = given.from_play != 0,
          .careless_percent = at_most(100, given.careless_percent, "the careless percentage")};
}

PuzzleFilter checked_puzzle_options(const merels_puzzle_options* options) {
  const merels_puzzle_options& given = required(options, "the pointer to the options");
  check_reserved(given.reserved, "merels_puzzle_options");
  PuzzleFilter filter;
  filter.moving_phase = checked_phase(given.phase);
  if (const std::optional<Outcome> outcome = checked_outcome(given.outcome)) {
    if (outcome == Outcome::loss) refuse("a puzzle is to win or to draw, and not to lose");
    filter.kind = outcome == Outcome::win ? PuzzleKind::win : PuzzleKind::save;
  }
  if (const auto range = checked_range(given.difficulty, "difficulty"); range.second > 0) {
    at_most(highest_difficulty, range.first, "the difficulty");
    std::tie(filter.least_difficulty, filter.most_difficulty) = range;
  }
  return filter;
}

}  // namespace

extern "C" {

MERELS_API merels_status merels_find(const merels_database* database, const merels_search* search,
                                     merels_rows** rows) {
  return deliver(rows, [&] {
    const Database& tables = database_of(database);
    return new merels_rows(*database, checked_search(tables.rules(), search));
  });
}

MERELS_API merels_status merels_sample(const merels_database* database,
                                       const merels_sampling* sampling, merels_rows** rows) {
  return deliver(rows, [&] {
    const Database& tables = database_of(database);
    return new merels_rows(*database, checked_sampling(tables.rules(), sampling));
  });
}

MERELS_API merels_status merels_find_where(const merels_database* database, const char* conditions,
                                           const merels_database* differs, merels_rows** rows) {
  return deliver(rows, [&] {
    const Database& tables = database_of(database);
    const char* const text = &required(conditions, "the text of the conditions");
    FindQuery query = read_find_query(tables.rules(), parse_conditions(text, find_conditions()));
    if (differs != nullptr) query.differs_from = differs->database;
    return new merels_rows(*database, query);
  });
}

MERELS_API merels_status merels_sample_where(const merels_database* database,
                                             const char* conditions, merels_rows** rows) {
  return deliver(rows, [&] {
    const Database& tables = database_of(database);
    const char* const text = &required(conditions, "the text of the conditions");
    return new merels_rows(
        *database,
        read_sample_request(tables.rules(), parse_conditions(text, sample_conditions())));
  });
}

MERELS_API merels_status merels_rows_progress(const merels_rows* rows, merels_progress* progress) {
  return deliver(progress, [&] { return required(rows, "the pointer to the rows").progress(); });
}

MERELS_API merels_status merels_next_rows(merels_rows* rows, const merels_row** next,
                                          size_t* count) {
  return merels_next_rows_with(rows, MERELS_WITH_ALL, SIZE_MAX, next, count);
}

MERELS_API merels_status merels_next_rows_with(merels_rows* rows, uint32_t labels, size_t most,
                                               const merels_row** next, size_t* count) {
  return deliver(next, [&] {
    size_t& length = required(count, "the count");
    at_most(MERELS_WITH_ALL, labels, "the set of labels");
    if (most == 0) refuse("a step must be allowed at least one row");
    const std::vector<merels_row>& found =
        required(rows, "the pointer to the rows").next(labels, most);
    length = found.size();
    return found.data();
  });
}

MERELS_API merels_status merels_skip_rows(merels_rows* rows) {
  return guarded([&] { required(rows, "the pointer to the rows").skip(); });
}

MERELS_API void merels_free_rows(merels_rows* rows) { delete rows; }

MERELS_API merels_status merels_make_puzzles(const merels_database* database,
                                             const merels_puzzle_options* options,
                                             merels_puzzles** puzzles) {
  return deliver(puzzles, [&] {
    const PuzzleFilter filter = checked_puzzle_options(options);
    const Database& tables = database_of(database);
    return new merels_puzzles{PuzzleGenerator(tables, options->seed, filter, database->loop)};
  });
}

MERELS_API merels_status merels_next_puzzle(merels_puzzles* puzzles, const merels_puzzle** puzzle) {
  return deliver(puzzle, [&]() -> const merels_puzzle* {
    merels_puzzles& source = required(puzzles, "the pointer to the puzzles");
    const std::optional<Puzzle> found = source.generator.next();
    if (!found) return nullptr;
    const std::vector<Move>& moves = found->solution.moves;
    source.storage = Storage();
    source.latest = {to_c(found->position), to_c(outcome_of(found->kind)),
                     found->difficulty,     source.storage.keep_moves(moves),
                     moves.size(),          {}};
    return &source.latest;
  });
}

MERELS_API void merels_free_puzzles(merels_puzzles* puzzles) { delete puzzles; }

}  // extern "C"
}  // namespace merels
