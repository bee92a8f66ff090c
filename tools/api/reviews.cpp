// The functions of merels_study.h that review games.
#include <merels_study.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/notation/format.hpp"
#include "study/review/review.hpp"
#include "system/decoder.hpp"
#include "tools/api/storage.hpp"

namespace merels {
namespace {

std::vector<Record> records_in(std::string_view bytes, Format format) {
  if (bytes.find('\0') != std::string_view::npos) {
    refuse("the text has a zero byte, so it is neither UTF-8 nor Windows-1252");
  }
  RecordReader reader(decode_8_bit(bytes), format);
  std::vector<Record> records;
  while (std::optional<Record> record = reader.next()) records.push_back(std::move(*record));
  if (records.empty()) refuse("the text holds no game");
  return records;
}

merels_game kept(const Review& review, Storage& storage) {
  std::vector<merels_reviewed_ply> plies;
  plies.reserve(review.plies.size());
  for (const ReviewedPly& ply : review.plies) {
    plies.push_back({to_c(ply.position),
                     to_c(ply.move),
                     ply.mistake() ? 1U : 0U,
                     to_c(ply.before()),
                     to_c(ply.after()),
                     storage.keep(ply.name(review.rules)),
                     storage.keep_moves(ply.best),
                     ply.best.size(),
                     {}});
  }
  const Record& record = review.record;
  return {storage.keep(record.player(white)),
          storage.keep(record.player(black)),
          storage.keep(record.result()),
          storage.keep(review.error ? error_message(record, *review.error) : ""),
          storage.keep(review.missing),
          storage.keep(review.all_warnings("\n")),
          storage.keep(std::move(plies)),
          review.plies.size(),
          to_c(review.last),
          to_c(review.last_value()),
          review.decisive_ply.value_or(0),
          {}};
}

}  // namespace

extern "C" {

MERELS_API merels_status merels_review_games(const merels_database* database, const char* text,
                                             size_t size, const char* format,
                                             const merels_review** review) {
  return deliver(review, [&] {
    const Databases databases = {.main = database_of(database), .path_named = true};
    const std::vector<Review> reviews =
        review_records(databases,
                       records_in({&required(text, "the text"), size},
                                  format_named(format != nullptr ? format : "")),
                       database->loop);
    Storage storage;
    std::vector<merels_game> games;
    games.reserve(reviews.size());
    for (const Review& game : reviews) games.push_back(kept(game, storage));
    const merels_review converted = {storage.keep(std::move(games)), reviews.size(), {}};
    return allocate(converted, std::move(storage));
  });
}

MERELS_API void merels_free_review(const merels_review* review) { deallocate(review); }

}  // extern "C"
}  // namespace merels
