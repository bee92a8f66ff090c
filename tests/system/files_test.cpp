// Atomic files, locks and the claim on a new folder, also on file systems that behave like a
// cluster's. This test program has its own flock(), fsync() and rename(), which stand in for the
// system's.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <future>
#include <optional>
#include <set>

#include "solver/solve.hpp"
#include "solver/tables/folder_lock.hpp"
#include "solver/tables/folder_writer.hpp"
#include "solver/tables/rules_claim.hpp"
#include "system/atomic_file.hpp"
#include "system/output_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

enum class Locks : std::uint8_t { local, nfs, none };

// While one exists, it decides how this thread's calls behave and records them.
struct FakeSystem {
  static inline thread_local FakeSystem* current = nullptr;  // NOLINT(*-non-const-global-variables)

  explicit FakeSystem(Locks kind = Locks::local) : locks(kind) { current = this; }
  FakeSystem(const FakeSystem&) = delete;
  FakeSystem& operator=(const FakeSystem&) = delete;
  ~FakeSystem() { current = nullptr; }

  Locks locks;
  int sync_error = 0;
  int renames_to_refuse = 0;
  std::vector<ino_t> synced;
};

[[maybe_unused]] ino_t inode_of(const fs::path& path) {
  struct stat status = {};
  REQUIRE(::stat(path.c_str(), &status) == 0);
  return status.st_ino;
}

std::set<std::string> names_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

Bytes as_bytes(std::string_view text) { return {text.begin(), text.end()}; }

constexpr Rules tiny_rules = {.stones = {3, 3}, .flying = Flying::no};
constexpr Rules other_tiny_rules = {.stones = {3, 3}};
constexpr TableId first_table = {{3, 3}, attacker};

SolveOptions tiny_solve(const fs::path& folder, const Rules& rules = tiny_rules) {
  return {folder, rules, Metric::outcome, 6, 1};
}

TEST_CASE("two writers of one name do not share a file, and links are not followed") {
  const TempFolder folder;
  write_file(folder / "precious", "kept");
  fs::create_symlink("precious", folder / "out.partial");
  AtomicFile first(folder / "out");
  AtomicFile second(folder / "out");
  first.append(as_bytes("the first"));
  second.append(as_bytes("second"));
  first.commit();
  CHECK(read_file(folder / "out") == "the first");
  second.commit();
  CHECK(read_file(folder / "out") == "second");
  CHECK_THROWS_AS(File::create_new(folder / "out.partial"), Error);
  CHECK(read_file(folder / "precious") == "kept");
  CHECK(names_in(folder.path()) == std::set<std::string>{"out", "out.partial", "precious"});
  CHECK_NOTHROW(write_atomically(folder / std::string(255, 'n'), {}));
}

#ifndef F_FULLFSYNC  // which macOS calls in place of fsync()
TEST_CASE("new folders, a file and then its name are synced, and a failed sync changes nothing") {
  const TempFolder folder;
  FakeSystem system;
  make_folders(folder / "a/b/");
  write_atomically(folder / "a/b/file", as_bytes("old"));
  CHECK(system.synced == std::vector{inode_of(folder.path()), inode_of(folder / "a"),
                                     inode_of(folder / "a/b/file"), inode_of(folder / "a/b")});
  system.sync_error = EIO;
  CHECK_THROWS_AS(write_atomically(folder / "a/b/file", as_bytes("new")), Error);
  CHECK_THROWS_AS(sync_folder(folder.path()), Error);
  CHECK(read_file(folder / "a/b/file") == "old");
  CHECK(names_in(folder / "a/b").size() == 1);
  system.sync_error = EINVAL;
  CHECK_NOTHROW(sync_folder(folder.path()));
}
#endif

TEST_CASE("a rename that is refused for a while is tried again") {
  const TempFolder folder;
  FakeSystem system;
  write_file(folder / "file", "old");
  system.renames_to_refuse = 3;
  write_atomically(folder / "file", as_bytes("new"));
  CHECK(read_file(folder / "file") == "new");
  system.renames_to_refuse = 3;
  claim_rules(folder.path(), folder / "claim", tiny_rules);
  CHECK(system.renames_to_refuse == 0);
  CHECK(names_in(folder.path()) == std::set<std::string>{"claim", "file"});
}

TEST_CASE("an output file has no name until it is whole, and spares a file that came meanwhile") {
  const TempFolder folder;
  {
    OutputFile output(folder / "out", [](const File& /*existing*/) { return "it is precious"; });
    output.append(as_bytes("new"));
    CHECK(names_in(folder.path()).empty());
    write_file(folder / "out", "mine");
    CHECK_THROWS_AS(output.commit(), WouldLoseFile);
  }
  CHECK(read_file(folder / "out") == "mine");
  {
    OutputFile forced(folder / "link", nullptr);
    fs::create_symlink("out", folder / "link");
    CHECK_THROWS_WITH(forced.commit(), ContainsSubstring("is a link"));
  }
  OutputFile forced(folder / "out", nullptr);
  forced.append(as_bytes("back"));
  CHECK(forced.commit(as_bytes("front ")) == 10);
  CHECK(read_file(folder / "link") == "front back");
  CHECK(names_in(folder.path()) == std::set<std::string>{"link", "out"});
}

TEST_CASE("a solve removes no file that it could not have made") {
  const TempFolder folder;
  const auto names = {"merels.lock", "merels-drafts/notes.txt", "merels-drafts/claim/form.txt"};
  solve(tiny_solve(folder.path()));
  for (const char* name : names) write_file(folder / name, "mine");
  solve({folder.path(), tiny_rules, Metric::dtw, 6, 1});
  for (const char* name : names) CHECK(read_file(folder / name) == "mine");
  CHECK(names_in(folder / "merels-drafts") == std::set<std::string>{"claim", "notes.txt"});
}

TEST_CASE("a file does not take the descriptor of a host's closed standard stream") {
  const TempFolder folder;
  write_file(folder / "in", "");
  const int saved = ::dup(STDERR_FILENO);
  ::close(STDERR_FILENO);
  const File input = File::open(folder / "in");
  const File output = File::create_new(folder / "out");
  const File copy = File::duplicate(saved);
  const bool still_closed = ::fcntl(STDERR_FILENO, F_GETFD) < 0;
  ::dup2(saved, STDERR_FILENO);
  ::close(saved);
  CHECK(still_closed);
}

TEST_CASE("only shared locks go together, on a local disk and on NFS") {
  const TempFolder folder;
  for (const Locks locks : {Locks::local, Locks::nfs}) {
    const FakeSystem system(locks);
    for (const Access first : {Access::shared, Access::sole}) {
      const FolderLock held(folder.path(), first);
      CHECK(held.excludes_others() == (first == Access::sole));
      CHECK_THROWS_WITH(FolderLock(folder.path(), Access::sole), StartsWith("another solver"));
      if (first == Access::sole) {
        CHECK_THROWS_WITH(FolderLock(folder.path(), Access::shared), StartsWith("another solver"));
      } else {
        CHECK_NOTHROW(FolderLock(folder.path(), Access::shared));
      }
    }
    CHECK(names_in(folder.path()).empty());
  }
}

TEST_CASE("steps and the solve that finishes them work with any kind of locks") {
  for (const Locks locks : {Locks::local, Locks::nfs, Locks::none}) {
    const TempFolder folder;
    const FakeSystem system(locks);
    SolveOptions step = tiny_solve(folder.path());
    step.step_range = {1, 1};
    solve(step);
    for (const char* name :
         {"3-3-0-0.wins.mrl.17.partial", "merels-drafts/3-3-0-0.wins-dtw.mrl", "notes.partial"}) {
      write_file(folder / name, "half");
    }
    solve(tiny_solve(folder.path()));
    CHECK(names_in(folder.path()) ==
          std::set<std::string>{"3-3-0-0.losses.mrl", "3-3-0-0.wins.mrl", "notes.partial"});
  }
}

TEST_CASE("of two solvers that open a new folder with different rules, only one writes") {
  for (const Access access : {Access::shared, Access::sole}) {
    const TempFolder folder;
    const FakeSystem system(access == Access::sole ? Locks::none : Locks::local);
    FolderWriter first(folder.path(), tiny_rules, access);
    FolderWriter second(folder.path(), other_tiny_rules, access);
    // A table of win distances has no blocks, and so is valid as it stands.
    const TableId id = {{3, 3}, attacker, Metric::dtw};
    first.write(id, {}, {});
    first.finish();
    second.write(id, {}, {});
    CHECK(error_from([&] { second.finish(); }).fault() == Fault::bad_input);
    CHECK(Folder(folder.path()).rules() == tiny_rules);
  }
}

TEST_CASE("claims that race have one winner, and a sole solver clears one that was abandoned") {
  const TempFolder folder;
  const auto wins = [&](const Rules& rules) {
    try {
      claim_rules(folder.path(), folder / "merels-drafts/claim", rules);
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  auto rival = std::async(std::launch::async, wins, other_tiny_rules);
  const bool won = wins(tiny_rules);
  CHECK(rival.get() != won);
  CHECK(wins(tiny_rules) == won);
  CHECK(names_in(folder / "merels-drafts") == std::set<std::string>{"claim"});
  CHECK_NOTHROW(solve(tiny_solve(folder.path(), won ? other_tiny_rules : tiny_rules)));
}

TEST_CASE("a folder that was opened by a relative path outlasts a change of directory") {
  const TempFolder temp;
  solve(tiny_solve(temp / "db"));
  const fs::path before = fs::current_path();
  fs::current_path(temp.path());
  const Folder folder("db");
  fs::current_path(before);
  CHECK(folder.open(first_table).file().path() == "db/3-3-0-0.wins.mrl");
}

template <class Function>
Function* system_function(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));  // NOLINT(*-reinterpret-cast)
}

int fail_with(int error) {
  errno = error;
  return -1;
}

// A stand-in must promise what the system's declaration does, which differs among C libraries.
constexpr bool flock_is_noexcept = noexcept(::flock(0, 0));
constexpr bool rename_is_noexcept = noexcept(::rename("", ""));

}  // namespace

// As flock(2) describes NFS, an exclusive lock needs a descriptor that is open for writing.
extern "C" int flock(int fd, int operation) noexcept(flock_is_noexcept) {
  const Locks locks = FakeSystem::current != nullptr ? FakeSystem::current->locks : Locks::local;
  if (locks == Locks::none) return fail_with(ENOLCK);
  if (locks == Locks::nfs && (::fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY &&
      (operation & LOCK_EX) != 0) {
    return fail_with(EBADF);
  }
  return system_function<int(int, int)>("flock")(fd, operation);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are keywords.
extern "C" int rename(const char* from, const char* to) noexcept(rename_is_noexcept) {
  FakeSystem* const system = FakeSystem::current;
  if (system != nullptr && system->renames_to_refuse > 0) {
    --system->renames_to_refuse;
    return fail_with(EACCES);
  }
  return system_function<int(const char*, const char*)>("rename")(from, to);
}

extern "C" int fsync(int fd) {
  FakeSystem* const system = FakeSystem::current;
  if (system == nullptr) return system_function<int(int)>("fsync")(fd);
  struct stat status = {};
  ::fstat(fd, &status);
  system->synced.push_back(status.st_ino);
  return system->sync_error != 0 ? fail_with(system->sync_error) : 0;
}

}  // namespace merels
