#include "study/openings/line_count.hpp"

#include <algorithm>
#include <mutex>
#include <tuple>

#include "db/index/symmetry.hpp"
#include "db/query/batch.hpp"

namespace merels {
namespace {

// The positions that are looked up at once. Their moves wait to be merged, in some 400 MB.
constexpr std::size_t positions_at_once = 1 << 20;

// The lines that lead to any position of one class. All its positions have as many sound moves, so
// one stands for the rest.
struct LinesTo {
  std::uint64_t bits = 0;  // of class_bits()
  int quiet_plies = 0;     // 0 unless the rules have a limit
  std::uint64_t lines = 0;

  [[nodiscard]] auto place() const { return std::tie(bits, quiet_plies); }

  [[nodiscard]] Position position() const {
    Position position = position_of_class(bits);
    position.quiet_plies = quiet_plies;
    return position;
  }
};

LinesTo lines_to(const Rules& rules, const Position& position, std::uint64_t lines) {
  return {class_bits(rules.board(), position), rules.has_limit() ? position.quiet_plies : 0, lines};
}

// Gathers the classes of the next ply from several threads. Each class has its place in one of many
// short lists, so that threads seldom wait, and each list is sorted within the cache.
class NextPly {
 public:
  void add(const LinesTo& reached) {
    // Multiplying by 2^64 over the golden ratio spreads the classes (Fibonacci hashing).
    List& list = lists_[reached.bits * 0x9E3779B97F4A7C15 >> (64 - list_bits)];
    const std::lock_guard lock(list.mutex);
    list.classes.push_back(reached);
  }

  // Joins the entries of each class, and returns how many classes there are.
  std::size_t merge(Loop loop) {
    loop(lists_.size(), [&](std::size_t i) { lists_[i].merge(); });
    std::size_t classes = 0;
    for (const List& list : lists_) classes += list.merged;
    return classes;
  }

  void move_into(std::vector<LinesTo>& all, std::size_t classes) {
    all = {};
    all.reserve(classes);
    for (List& list : lists_) {
      all.insert(all.end(), list.classes.begin(), list.classes.end());
      list.classes = std::vector<LinesTo>();
    }
  }

 private:
  static constexpr int list_bits = 10;

  struct List {
    std::mutex mutex;
    std::vector<LinesTo> classes;
    std::size_t merged = 0;  // So many at the front are sorted, and all different.

    void merge() {
      const auto before = [](const LinesTo& a, const LinesTo& b) { return a.place() < b.place(); };
      const auto added = classes.begin() + static_cast<std::ptrdiff_t>(merged);
      std::sort(added, classes.end(), before);
      std::inplace_merge(classes.begin(), added, classes.end(), before);
      merged = 0;
      for (const LinesTo& next : classes) {
        if (merged > 0 && classes[merged - 1].place() == next.place()) {
          classes[merged - 1].lines += next.lines;
        } else {
          classes[merged++] = next;
        }
      }
      classes.resize(merged);
    }
  };

  std::vector<List> lists_ = std::vector<List>(1 << list_bits);
};

[[noreturn]] void refuse_ply(int ply, const std::string& why) {
  refuse("ply " + std::to_string(ply) + " cannot be counted, since " + why);
}

// Adds the lines that are one ply longer than those `from` to `total`, and to `next` unless it is
// null. No class has more lines than the total, so only that can overflow, which gives false.
bool extend_lines(const Database& database, std::span<const LinesTo> from, Outcome outcome,
                  Loop loop, NextPly* next, std::uint64_t& total) {
  const Rules& rules = database.rules();
  std::vector<std::uint16_t> sound(from.size());
  const auto take = [&](std::size_t row, std::span<const Move> moves, bool certain) {
    const Position position = from[row].position();
    if (drawn_by_limit(rules, position)) return;
    if (!certain) throw MissingTableError(database.missing_table(position));
    sound[row] = static_cast<std::uint16_t>(moves.size());
    if (next == nullptr) return;
    for (const Move& move : moves) {
      next->add(lines_to(rules, play(position, move), from[row].lines));
    }
  };
  for_each_keeping_moves(
      database, {from.size(), [&](std::size_t row) { return from[row].position(); }},
      [outcome](std::size_t /*row*/) { return outcome; }, take, loop);
  for (std::size_t row = 0; row < from.size(); ++row) {
    std::uint64_t lines = 0;
    if (__builtin_mul_overflow(from[row].lines, sound[row], &lines) ||
        __builtin_add_overflow(total, lines, &total)) {
      return false;
    }
  }
  return true;
}

}  // namespace

void count_sound_lines(const Database& database, const Position& start, int depth, Loop loop,
                       const std::function<void(int ply, std::uint64_t lines)>& take) {
  Outcome outcome = database.value(start, Metric::outcome).outcome;
  std::vector<LinesTo> reached = {lines_to(database.rules(), start, 1)};
  for (int ply = 1; ply <= depth; ++ply, outcome = opposite(outcome)) {
    std::optional<NextPly> next;
    if (ply < depth) next.emplace();
    std::uint64_t total = 0;
    std::size_t classes = 0;
    for (std::span<const LinesTo> rest = reached; !rest.empty();) {
      const std::size_t size = std::min(rest.size(), positions_at_once);
      if (!extend_lines(database, rest.first(size), outcome, loop, next ? &*next : nullptr,
                        total)) {
        refuse_ply(ply, "its lines are too many for 64 bits");
      }
      rest = rest.subspan(size);
      if (next) classes = next->merge(loop);
      if (classes > most_counted_classes) next.reset();
    }
    take(ply, total);
    if (next) {
      next->move_into(reached, classes);
    } else if (ply < depth) {
      refuse_ply(ply + 1, "it starts from more than 50 million different positions");
    }
  }
}

}  // namespace merels
