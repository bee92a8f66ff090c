// Game records as Sanmill, PlayOK, books and other programs write them. Reading one needs no rules.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/notation/format.hpp"
#include "game/rules.hpp"
#include "system/error.hpp"

namespace merels {

// A game beyond one of these limits gets an error, and the next game is read as usual.
inline constexpr std::size_t longest_record = std::size_t{1} << 20;  // bytes
inline constexpr std::size_t most_plies = 10'000;  // and as many again in its variations
inline constexpr std::size_t most_tags = 200;
inline constexpr int deepest_variation = 100;

// A tag such as [White "Ada"], or a setting.
struct Tag {
  std::string name = {};
  std::string value = {};
  int line = 0;
};

// The lines such as "MayFly = false", which many games of a file may share. A title or comment that
// names rules is a setting without a name. It is never null.
using Settings = std::shared_ptr<const std::vector<Tag>>;

struct WrittenMove;

// A line in round brackets.
struct Variation {
  std::string comment;             // before its first move
  std::vector<WrittenMove> moves;  // in a Record, never empty
};

// One ply, which need not be legal or even a move.
struct WrittenMove {
  std::string text = {};  // in plain spelling: "G4-G7 /xF4!" has become "g4-g7xf4"
  int line = 0;
  std::size_t end = 0;             // where it ends in Record::text, with its marks
  std::optional<int> number = {};  // the move number that stands before it
  bool marked_black = false;       // by "17..." or "17. -"
  std::string marks = {};          // "!", "?!" and the like
  std::string comment = {};        // all that follow it, joined, with single spaces between words
  std::vector<Variation> variations = {};  // each begins with another move in place of this one
};

// Why a game could not be read or played to its end.
struct RecordError {
  std::string reason = {};
  int line = 0;
  int ply = 0;  // from 1; 0 if no move is at fault
  Remedy remedy = Remedy::none;
};

// One game as it was written. replay() turns it into positions.
struct Record {
  int number = 0;               // in its file, from 1
  int line = 0;                 // where it begins
  Format format = Format::any;  // the other program's, if the game was transcribed
  std::string text = {};
  std::vector<Tag> tags = {};
  std::string comment = {};             // before the first move
  std::vector<WrittenMove> moves = {};  // the main line, whole even if a move is illegal
  std::size_t variation_plies = 0;
  WrittenMove last_number = {};  // has a number if one stands after the last move; never has text
  std::string closing = {};      // the result after the moves, if there is one
  std::optional<RecordError> error = {};
  std::string prose = {};  // titles and other lines that were skipped
  Settings settings = std::make_shared<const std::vector<Tag>>();
  std::vector<std::string> warnings = {};  // where the text could mean something else

  // Finds a tag by its name, in any letter case. The value is empty if there is no such tag.
  [[nodiscard]] Tag tag(std::string_view name) const;

  // The name in the tags, or else "White" or "Black".
  [[nodiscard]] std::string player(Colour colour) const;

  // "1-0", "0-1", "1/2-1/2" or "*": the tag's, or where that is missing or "*", the closing one.
  [[nodiscard]] std::string result() const;

  // Whether a tag or the text gives a result, even if it is "*".
  [[nodiscard]] bool states_result() const;
};

// A file may have prose around its games. In a bare list of moves, every word must be a move.
enum class Prose : std::uint8_t { skipped, refused };

struct RecordFormat;

struct ReadOptions {
  Format format = Format::any;
  Prose prose = Prose::skipped;
  const RecordFormat* extra = nullptr;  // a format that the library does not have
  Points occupied = 0;                  // before the first move, for formats that mark no captures
};

// Splits UTF-8 text into its games. It holds only a few times `longest_record` of it at once.
class RecordReader {
 public:
  // Gives the next piece of the text, or nothing at its end.
  using Source = std::function<std::optional<std::string>()>;

  explicit RecordReader(Source source, const ReadOptions& options = {})
      : source_(std::move(source)), options_(options) {}
  explicit RecordReader(std::string_view text, const ReadOptions& options = {})
      : text_(text), options_(options) {}
  RecordReader(std::string_view text, Format format) : text_(text), options_{.format = format} {}

  // Returns nothing after the last game. Throws Error if the text is not game records at all, or
  // if it could be in two formats.
  std::optional<Record> next();

 private:
  std::optional<Record> read_game();
  std::optional<Record> next_in_format(const RecordFormat& format);
  [[nodiscard]] std::string_view rest() const { return std::string_view(text_).substr(offset_); }
  void advance(std::size_t bytes);
  void skip_line();
  bool fill();
  void skip_rest_of_game(bool in_moves);
  void share_settings(Record& record);

  Source source_;  // empty once all the text has come
  std::string text_;
  ReadOptions options_;
  std::optional<const RecordFormat*> format_;  // once it is known; null for our own
  std::size_t offset_ = 0;
  int line_ = 1;
  int games_ = 0;
  Settings settings_ = Record().settings;  // the latest that the file has stated
  std::string variant_;                    // the Variant tag of the game that stated them
};

// Whether any of the moves gives a point by its name, and not by PlayOK's number.
bool names_points(const std::vector<WrittenMove>& moves);

// A message such as "game 2, line 14: illegal move 'g7' at ply 2: g7 is occupied"
std::string error_message(const Record& record, const RecordError& error);

}  // namespace merels
