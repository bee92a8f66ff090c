// Tests that the commands which write a file lose none.
#include <sys/stat.h>

#include <iterator>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

// Three stones without flying, which is a draw and so can be proved.
const std::string& drawn_game() {
  static const TempFolder folder;
  static const std::string path = folder.path();
  static const Result solved = merels({"solve", "--db", path, "--stones", "3", "--flying", "no"});
  REQUIRE(solved.status == 0);
  return path;
}

Result write_to(const std::string& command, const fs::path& file,
                std::vector<std::string> options = {}, const std::string& database = drawn_game()) {
  options.insert(options.begin(), {command, "--db", database, "--to", file});
  return merels(options);
}

void check_kept(const std::string& command, const fs::path& file, const std::string& reason,
                const std::vector<std::string>& options = {}) {
  const std::string before = read_file(file);
  const Result result = write_to(command, file, options);
  check_failed(result, 2, reason);
  CHECK_THAT(result.err, ContainsSubstring("--force"));
  CHECK((read_file(file) == before));
}

TEST_CASE("pack and prove replace a file of another kind only by force") {
  const std::string command = GENERATE("pack", "prove");
  const TempFolder temp;
  write_file(temp / "games.txt", "1. d6 f4");
  write_file(temp / "empty", "");
  fs::copy(fs::path(drawn_game()) / "3-3-0-0.wins.mrl", temp / "table");
  REQUIRE(write_to(command == "pack" ? "prove" : "pack", temp / "other").status == 0);
  for (const char* name : {"games.txt", "empty", "table", "other"}) {
    check_kept(command, temp / name, "it is not a ");
  }
  REQUIRE(write_to(command, temp / "games.txt", {"--force"}).status == 0);
  CHECK(write_to(command, temp / "games.txt").status == 0);
  CHECK(std::distance(fs::directory_iterator(temp.path()), {}) == 4);
}

TEST_CASE("pack and prove never replace anything but a regular file") {
  const std::string command = GENERATE("pack", "prove");
  const TempFolder temp;
  REQUIRE(write_to(command, temp / "own").status == 0);
  fs::create_symlink("own", temp / "link");
  fs::create_symlink("nothing", temp / "dangling");
  fs::create_directory(temp / "folder");
  REQUIRE(::mkfifo((temp / "pipe").c_str(), 0600) == 0);
  for (const char* name : {"link", "dangling", "folder", "pipe"}) {
    const fs::file_type type = symlink_status(temp / name).type();
    check_failed(write_to(command, temp / name), 2, "never replaced");
    check_failed(write_to(command, temp / name, {"--force"}), 2, "never replaced");
    CHECK(symlink_status(temp / name).type() == type);
  }
}

TEST_CASE("pack replaces a compact file only if it keeps all its tables") {
  const TempFolder temp;
  const fs::path file = temp / "game.mrlz";
  REQUIRE(write_to("pack", file, {"--without-distance", "--max-total", "6"}).status == 0);
  REQUIRE(write_to("pack", file).status == 0);
  check_kept("pack", file, "would lack", {"--max-total", "6"});
  check_kept("pack", file, "-dtc.mrl", {"--without-distance"});
  check_failed(write_to("pack", file, {"--max-total", "6"}, file), 2, "would lack");
  CHECK(write_to("pack", file, {}, file).status == 0);

  REQUIRE(write_to("pack", file, {"--force"}, three_stones()).status == 0);
  check_kept("pack", file, "another game, 'standard --stones 3'");
  fs::resize_file(file, fs::file_size(file) - 1);
  check_kept("pack", file, "truncated");
}

TEST_CASE("prove keeps the certificate of another game") {
  const TempFolder temp;
  const std::string four = temp / "four";
  REQUIRE(merels({"solve", "--db", four, "--stones", "4", "--distance", "none"}).status == 0);
  REQUIRE(write_to("prove", temp / "draw.zst", {}, four).status == 0);
  check_kept("prove", temp / "draw.zst", "not a certificate for the rules");
}

}  // namespace
}  // namespace merels
