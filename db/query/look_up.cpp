#include "db/query/look_up.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "db/index/index.hpp"
#include "db/query/subspace_answers.hpp"
#include "system/not_ready.hpp"

namespace merels {
namespace {

// Fewer rows or questions than this are not worth starting a thread for. It is an estimate.
constexpr std::size_t least_to_share = 64;

// Consecutive rows, which one thread asks and one thread tells.
struct Part {
  Questions questions = {};
  std::vector<std::uint32_t> ends = {};  // of each row's questions
  std::vector<Answer> answers = {};
  std::size_t first_row = 0;
  std::size_t before = 0;  // the questions of all earlier parts
};

// Where some questions about one subspace are.
struct Task {
  struct Piece {
    std::vector<Question>* questions = nullptr;
    Answer* answers = nullptr;
    std::size_t size = 0;
  };

  Subspace subspace = {};
  std::size_t full_size = 0;
  std::vector<Piece> pieces = {};
  std::size_t size = 0;
};

// Asks the rows from `first` on, until the round is full.
std::vector<Part> ask_round(const BulkLookup& lookup, std::size_t first, Loop loop) {
  // A row asks at least one question as a rule, and may ask a hundred.
  const std::size_t rows = std::min(lookup.rows - first, lookup.round_size);
  const std::size_t even = std::clamp<std::size_t>(rows / 16 / loop.threads(), 256, 1 << 15);
  // The parts that are under way when the round fills up must not add much to it.
  const std::size_t length =
      std::clamp<std::size_t>(lookup.round_size / 256 / loop.threads(), 16, even);
  std::vector<Part> parts((rows + length - 1) / length);
  std::atomic<std::size_t> begun = 0;
  std::atomic<std::size_t> asked = 0;
  loop(parts.size(), [&](std::size_t /*item*/) {
    if (asked >= lookup.round_size) return;
    const std::size_t number = begun++;
    Part part = {.first_row = first + number * length};
    part.ends.resize(std::min(length, rows - number * length));
    for (std::size_t row = 0; row < part.ends.size(); ++row) {
      lookup.ask(part.first_row + row, part.questions);
      part.ends[row] = part.questions.size();
    }
    part.answers.resize(part.questions.size());
    asked += part.answers.size();
    parts[number] = std::move(part);
  });
  parts.resize(begun);
  return parts;
}

// Small tasks stay in the processor's cache, and can run side by side. But each decodes its tables
// again, so it should have many questions for each block. The numbers are estimates.
std::size_t full_size(const Database& database, const Subspace& subspace) {
  constexpr std::uint64_t most = questions_in_round / 4;
  if (database.store().is_compact()) return most;
  const Board& board = database.rules().board();
  const std::uint64_t blocks = position_count(board, subspace) / index_symmetry_count(board) /
                               slots_per_block(Metric::outcome);
  return std::clamp<std::uint64_t>(1024 * blocks, 1 << 14, most);
}

// The largest come first, so that the threads finish together.
std::vector<Task> tasks_of(const Database& database, std::vector<Part>& parts) {
  std::vector<Task> tasks;
  std::unordered_map<std::size_t, std::size_t> unfilled;  // by subspace, an index into `tasks`
  for (Part& part : parts) {
    for (auto& [number, group] : part.questions.groups()) {
      const auto [entry, is_new] = unfilled.try_emplace(number, tasks.size());
      if (is_new) tasks.push_back({group.subspace, full_size(database, group.subspace)});
      Task& task = tasks[entry->second];
      task.pieces.push_back({&group.questions, part.answers.data(), group.questions.size()});
      task.size += group.questions.size();
      if (task.size >= task.full_size) unfilled.erase(entry);
    }
  }
  std::ranges::stable_sort(tasks, std::greater(), &Task::size);
  return tasks;
}

void run(const Database& database, const Task& task, Loop loop, std::size_t round_size) {
  std::vector<Question> questions;
  questions.reserve(task.size);
  for (const Task::Piece& piece : task.pieces) {
    const std::vector<Question> taken = std::move(*piece.questions);
    questions.insert(questions.end(), taken.begin(), taken.end());
  }
  const std::vector<Answer> answers =
      subspace_answers(database, task.subspace, questions, loop, round_size);
  std::size_t at = 0;
  for (const Task::Piece& piece : task.pieces) {
    for (const std::size_t end = at + piece.size; at < end; ++at) {
      piece.answers[questions[at].number] = answers[at];
    }
  }
}

// A task that would keep the other threads waiting is shared among them. The rest get one each.
void answer_round(const Database& database, const std::vector<Task>& tasks, std::size_t round_size,
                  Loop loop, const ReportShare& report) {
  std::size_t total = 0;
  for (const Task& task : tasks) total += task.size;
  if (total < least_to_share) loop = on_this_thread;
  Attempts attempts;
  std::atomic<std::size_t> done = 0;
  const auto run_on = [&](const Task& task, Loop own, std::size_t own_round_size) {
    attempts.run([&] { run(database, task, own, std::max<std::size_t>(own_round_size, 1)); });
    if (report) report(static_cast<double>(done += task.size) / static_cast<double>(total));
  };
  // The searches for the distances of wins may hold an eighth as many questions again.
  const std::size_t spare = round_size / 8;
  std::size_t shared = 0;
  for (; shared < tasks.size() && tasks[shared].size * loop.threads() > total; ++shared) {
    run_on(tasks[shared], loop, spare);
  }
  loop(tasks.size() - shared, [&](std::size_t task) {
    run_on(tasks[shared + task], on_this_thread, spare / loop.threads());
  });
  attempts.require_complete();
}

void tell_part(const BulkLookup& lookup, const Part& part) {
  std::size_t first = 0;
  for (std::size_t row = 0; row < part.ends.size(); first = part.ends[row++]) {
    lookup.tell(part.first_row + row, part.before + first,
                std::span(part.answers).subspan(first, part.ends[row] - first));
  }
}

}  // namespace

void look_up(const Database& database, const BulkLookup& lookup, Loop loop) {
  std::size_t asked = 0;
  for (std::size_t first = 0; first < lookup.rows;) {
    std::vector<Part> parts = ask_round(lookup, first, loop);
    const std::size_t end = parts.back().first_row + parts.back().ends.size();
    for (Part& part : parts) part.before = std::exchange(asked, asked + part.answers.size());

    const auto share = [&](std::size_t row) {
      return static_cast<double>(row) / static_cast<double>(lookup.rows);
    };
    answer_round(database, tasks_of(database, parts), lookup.round_size, loop,
                 part_of(lookup.report, share(first), share(end)));
    loop(parts.size(), [&](std::size_t part) { tell_part(lookup, parts[part]); });
    first = end;
  }
}

}  // namespace merels
