// The functions of merels_study.h for searches and samples.
#include <exception>
#include <memory>
#include <optional>
#include <vector>

#include "db/index/symmetry.hpp"
#include "study/search/find/finder.hpp"
#include "tools/api/conditions.hpp"
#include "tools/api/convert.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's
struct merels_rows {
 public:
  merels_rows(const merels::Database& database, const merels::FindQuery& query)
      : source_(std::make_unique<merels::Finder>(database, query, merels::on_this_thread)),
        other_(query.differs_from) {}

  merels_rows(const merels::Database& database, const merels::SampleRequest& request)
      : source_(std::make_unique<merels::Sampler>(database, request, merels::on_this_thread)) {}

  [[nodiscard]] merels_progress progress() const {
    return {source_->found(),
            source_->share_done(),
            source_->done() ? 1U : 0U,
            static_cast<std::uint32_t>(source_->coverage().chosen),
            static_cast<std::uint32_t>(source_->coverage().left_out),
            {}};
  }

  const std::vector<merels_row>& next() {
    step([&] { convert(source_->next({})); });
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

  void convert(const std::vector<merels::Labelled>& labelled) {
    using merels::to_c;
    rows_.clear();
    moves_.clear();
    for (const merels::Labelled& row : labelled) {
      for (const merels::Move& move : row.keeping_moves) moves_.push_back(to_c(move));
    }
    const merels_move* best = moves_.data();
    for (const merels::Labelled& row : labelled) {
      const merels::Value other =
          other_ ? other_->value(row.position, merels::Metric::outcome) : merels::Value();
      rows_.push_back({to_c(row.position),
                       to_c(row.value),
                       merels::symmetry_key(row.position),
                       best,
                       row.keeping_moves.size(),
                       to_c(other.outcome),
                       {}});
      best += row.keeping_moves.size();
    }
  }

  std::unique_ptr<merels::RowSource> source_;
  std::optional<merels::Database> other_;
  std::exception_ptr failure_;
  std::vector<merels_row> rows_;    // of the latest step
  std::vector<merels_move> moves_;  // the best moves of all those rows
};

namespace merels {
extern "C" {

MERELS_API merels_status merels_find(const merels_database* database, const merels_search* search,
                                     merels_rows** rows) {
  return guarded([&] {
    const Database& tables = database_of(database);
    merels_rows*& result = required(rows, "the result");
    result = new merels_rows(tables, checked(tables.rules(), search));
  });
}

MERELS_API merels_status merels_sample(const merels_database* database,
                                       const merels_sampling* sampling, merels_rows** rows) {
  return guarded([&] {
    const Database& tables = database_of(database);
    merels_rows*& result = required(rows, "the result");
    result = new merels_rows(tables, checked(tables.rules(), sampling));
  });
}

MERELS_API merels_status merels_find_where(const merels_database* database, const char* conditions,
                                           const merels_database* differs, merels_rows** rows) {
  return guarded([&] {
    const Database& tables = database_of(database);
    merels_rows*& result = required(rows, "the result");
    const char* const text = &required(conditions, "the text of the conditions");
    FindQuery query = read_find_query(tables.rules(), parse_conditions(text, find_conditions()));
    if (differs != nullptr) query.differs_from = differs->database;
    result = new merels_rows(tables, query);
  });
}

MERELS_API merels_status merels_sample_where(const merels_database* database,
                                             const char* conditions, merels_rows** rows) {
  return guarded([&] {
    const Database& tables = database_of(database);
    merels_rows*& result = required(rows, "the result");
    const char* const text = &required(conditions, "the text of the conditions");
    result = new merels_rows(
        tables, read_sample_request(tables.rules(), parse_conditions(text, sample_conditions())));
  });
}

MERELS_API merels_status merels_rows_progress(const merels_rows* rows, merels_progress* progress) {
  return guarded([&] {
    required(progress, "the result") = required(rows, "the pointer to the rows").progress();
  });
}

MERELS_API merels_status merels_next_rows(merels_rows* rows, const merels_row** next,
                                          size_t* count) {
  return guarded([&] {
    required(next, "the result");
    required(count, "the count");
    const std::vector<merels_row>& found = required(rows, "the pointer to the rows").next();
    *next = found.data();
    *count = found.size();
  });
}

MERELS_API merels_status merels_skip_rows(merels_rows* rows) {
  return guarded([&] { required(rows, "the pointer to the rows").skip(); });
}

MERELS_API void merels_free_rows(merels_rows* rows) { delete rows; }

}  // extern "C"
}  // namespace merels
