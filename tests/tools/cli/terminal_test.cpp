// What a person sees: answers that fit the screen, colours, help, and suggestions.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/system/io/pseudo_terminal.hpp"

namespace merels {
namespace {

std::vector<std::string> screen_lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// The last of the 24 rows is for the shell's prompt.
void check_fits_screen(const std::string& text) {
  INFO(text);
  std::size_t rows = 0;
  for (const std::string& line : screen_lines(text)) {
    rows += std::max<std::size_t>(1, (line.size() + 79) / 80);
  }
  CHECK(rows <= 23);
}

std::string without_colours(std::string text) {
  for (auto at = text.find('\033'); at != std::string::npos; at = text.find('\033', at)) {
    text.erase(at, text.find('m', at) + 1 - at);
  }
  return text;
}

// The words of the suggested commands that follow "Try next:", without the program's name.
std::vector<std::vector<std::string>> suggested_commands(const std::string& text) {
  std::vector<std::vector<std::string>> commands;
  for (const std::string& line : screen_lines(text.substr(text.find("Try next:\n")))) {
    if (!line.starts_with("  merels ")) continue;
    std::istringstream stream(line.substr(9));
    commands.emplace_back();
    for (std::string word; stream >> word;) commands.back().push_back(word);
  }
  return commands;
}

TEST_CASE("probe fits the screen and names every move, and a pipe or --all gets everything") {
  const std::string sample =
      merels({"sample", "--db", three_stones(), "--count", "20", "--subspace", "3-3-0-0"}).out;
  std::vector<std::string> positions = {"start"};
  for (const std::string& row : screen_lines(sample.substr(sample.find('\n') + 1))) {
    positions.push_back(row.substr(0, row.find(',')));
  }
  int shortened = 0;
  for (const std::string& position : positions) {
    const auto probe = [&](const std::string& option) -> std::vector<std::string> {
      return {"probe", position, "--db", three_stones(), option};
    };
    const std::string shown = shown_on_terminal(probe("--pressure"));
    check_fits_screen(shown);
    const nlohmann::json answer = nlohmann::json::parse(merels(probe("--json")).out);
    for (const auto& move : answer["moves"]) {
      CHECK_THAT(shown, ContainsSubstring(" " + move["move"].get<std::string>()));
    }
    const std::string piped = merels(probe("--pressure")).out;
    CHECK_THAT(piped, !ContainsSubstring("--all"));
    if (shown == piped) continue;
    ++shortened;
    CHECK_THAT(shown, ContainsSubstring("--all"));
    CHECK(shown_on_terminal(probe("--all")) == merels(probe("--all")).out);
  }
  CHECK(shortened > 0);
}

TEST_CASE("probe's notes are shortened to fit the screen") {
  const TempFolder temp;
  const std::string folder = temp / std::string(250, 'x');
  REQUIRE(merels({"solve", "--db", folder, "--stones", "3", "--distance", "none"}).status == 0);
  const std::vector<std::string> probe = {"probe", "w:wa4,d5,c3:bd6,f4,e3:10", "--db", folder};
  const std::string shown = shown_on_terminal(probe);
  check_fits_screen(shown);
  CHECK_THAT(shown, ContainsSubstring("may not make progress (--all says more)"));
  CHECK_THAT(merels(probe).out, ContainsSubstring("merels solve --db " + folder));
}

TEST_CASE("colour is for terminals that want it, and adds no information") {
  const std::vector<std::string> probe = {"probe", "--moves",      "a7 d6",
                                          "--db",  three_stones(), "--all"};
  const std::string plain = merels(probe).out;
  const std::string coloured = shown_on_terminal(probe, {.variables = ""});
  CHECK_THAT(plain, ContainsSubstring("\nValue:    ") && !ContainsSubstring("\033"));
  CHECK(coloured != plain);
  CHECK(without_colours(coloured) == plain);
  CHECK(shown_on_terminal(probe, {.variables = "NO_COLOR="}) == coloured);
  CHECK(shown_on_terminal(probe, {.variables = "NO_COLOR=1"}) == plain);
  CHECK(shown_on_terminal(probe, {.variables = "TERM=dumb"}) == plain);
}

TEST_CASE("the command that solve suggests works") {
  const std::vector<std::string> extent = GENERATE(std::vector<std::string>{"--distance", "none"},
                                                   std::vector<std::string>{"--max-total", "6"});
  const TempFolder data;
  const Launch launch = {.shell = "export XDG_DATA_HOME='" + data.path().string() + "'"};
  const Result solved =
      merels({"solve", "--stones", "3", "--flying", "no", extent[0], extent[1]}, launch);
  CHECK_THAT(solved.err, ContainsSubstring("\nMade "));
  const auto commands = suggested_commands(solved.err);
  REQUIRE(commands.size() == 1);
  CHECK(merels(commands.front(), launch).status == 0);
}

TEST_CASE("stats gives a terminal a summary, and offers the rest") {
  const std::string summary = shown_on_terminal({"stats", "--db", three_stones()});
  check_fits_screen(summary);
  CHECK_THAT(summary, ContainsSubstring("Start:    win in 23 plies") && ContainsSubstring("--all"));
  CHECK(shown_on_terminal({"stats", "--db", three_stones(), "--all"}, {.columns = 500}) ==
        merels({"stats", "--db", three_stones()}).out);
}

TEST_CASE("help wraps to the terminal, but for the examples") {
  check_fits_screen(shown_on_terminal({"--help"}));
  for (const std::string command : {"-h", "solve", "probe", "sample", "analyse"}) {
    for (const unsigned short columns : {40, 80}) {
      const std::string help = shown_on_terminal({command, "--help"}, {.columns = columns});
      CHECK_THAT(help, ContainsSubstring("Usage:"));
      for (const std::string& line : screen_lines(help.substr(0, help.find("Examples:")))) {
        CHECK(line.size() <= columns);
      }
    }
  }
}

TEST_CASE("a mistyped command or option gets a suggestion") {
  check_failed(merels({"prob", "start"}), 2, "unknown command 'prob'; did you mean 'probe'?");
  check_failed(merels({"analyze"}), 2, "did you mean 'analyse'?");
  check_failed(merels({"help"}), 2, "did you mean '--help'?");
  check_failed(merels({"probe", "--mvoes", "d6"}), 2, "option '--mvoes'; did you mean '--moves'?");
  check_failed(merels({"solve", "--dist=end"}), 2, "did you mean '--distance'?");
  check_failed(merels({"pack", "--too", "file"}), 2, "did you mean '--to'?");
  check_failed(merels({"dance"}), 2, "unknown command 'dance'; see 'merels --help'");
  check_failed(merels({"probe", "start", "again"}), 2, "unexpected argument 'again'");
  check_failed(merels({"--json", "info"}), 2, "the command must come first");
}

TEST_CASE("on a terminal, the command that an error advises has a line of its own") {
  CHECK_THAT(shown_on_terminal({"probe", "start"}), ContainsSubstring(":\n  merels solve"));
}

}  // namespace
}  // namespace merels
