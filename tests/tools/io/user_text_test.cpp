// Text from files: its encodings and limits, and what becomes of it in terminals and spreadsheets.
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/wide_text.hpp"
#include "tests/tools/io/pseudo_terminal.hpp"

namespace merels {
namespace {

Result run_on_input(const std::string& input, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--db", three_stones()});
  return merels(arguments, {.input = input});
}

std::string shown_for(const std::string& input, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--db", three_stones()});
  return shown_on_terminal(arguments, {.input = input});
}

TEST_CASE("a record is the same in every encoding") {
  const auto annotated = [](const std::string& bytes) {
    return run_on_input(bytes, {"analyse", "-", "--annotate"}).out;
  };
  const std::string expected = annotated("[White \"Jürg €\"]\n1. a1 b6");
  CHECK_THAT(expected, StartsWith("[White \"Jürg €\"]\n1. a1"));
  CHECK(annotated("[White \"J\xFCrg \x80\"]\r1. a1 b6\x1A") == expected);
  CHECK(annotated("\uFEFF[White \"Jürg \x80\"]\r\n\uFEFF1. a1 b6") == expected);
  for (const bool big_endian : {false, true}) {
    for (const std::size_t mark : {0, 1}) {
      const std::u16string text =
          std::u16string(mark, u'\uFEFF') + u"[White \"Jürg €\"]\r\n1. a1 b6";
      CHECK(annotated(wide_text(text, big_endian)) == expected);
      CHECK(annotated(wide_text(std::u32string(text.begin(), text.end()), big_endian)) == expected);
    }
  }
  check_failed(run_on_input(std::string("PK\3\4\0\0", 6), {"analyse", "-"}), 2, "not text");
  check_failed(run_on_input(std::string("1\0.\0 ", 5), {"analyse", "-"}), 2,
               "ends within a letter");
}

TEST_CASE("a character or line ending may lie across two reads") {
  // The first read ends after 32,768 units, so these lengths split the pair and then the CRLF.
  for (const std::size_t length : {32'752, 32'753, 32'754, 32'755}) {
    const std::u16string text =
        u"moves,id\ng7," + std::u16string(length, u'.') + u"\U0001F600\r\nz,\n";
    const Result result = run_on_input(wide_text(text, false), {"probe", "--batch", "-"});
    CHECK(result.out.find(".\U0001F600,") != std::string::npos);
    CHECK_THAT(result.err, ContainsSubstring("line 3"));
  }
}

TEST_CASE("a batch in an 8-bit encoding is understood, and keeps its bytes") {
  CHECK(run_on_input("id,moves\n\xC8\xE3\xF0\xE0,g7\xA0\x62\x34 g4 d3 g1\xD7\x62\x34\n",
                     {"probe", "--batch", "-"})
            .out.ends_with("\n\xC8\xE3\xF0\xE0,g7\xA0\x62\x34 g4 d3 g1\xD7\x62\x34,loss,0,0,\n"));
}

TEST_CASE("input without an end is refused") {
  check_failed(run_on_input("", {"probe", "--batch", "/dev/zero"}), 2,
               "line 1: a line may have at most");
  check_failed(run_on_input("", {"analyse", "/dev/zero"}), 2, "/dev/zero");
  const Result result = run_on_input("moves\ng7 b4 g4 d3\n\"" + std::string(17 << 20, 'a'),
                                     {"probe", "--batch", "-"});
  CHECK(result.status == 2);
  CHECK(result.out.ends_with("g7 b4 g4 d3,win,1,1,\n"));
  CHECK_THAT(result.err, ContainsSubstring("line 3: a line may have at most"));
}

TEST_CASE("control characters reach a file, but neither a terminal nor standard error") {
  // NOLINTNEXTLINE(misc-misleading-bidirectional): the override is what is tested.
  const std::string id = "a\x1B[2J\x7F\u009B\xE2\x80\xAE\x07 \x9B é";
  const std::string input = "id,position\n" + id + ",start\n";
  CHECK_THAT(run_on_input(input, {"probe", "--batch", "-"}).out, ContainsSubstring(id));
  CHECK_THAT(shown_for(input, {"probe", "--batch", "-"}),
             ContainsSubstring("a?[2J???? ? é,start,win"));
  CHECK_THAT(shown_for("1. g7 {\x1B[2J} b4", {"analyse", "-", "--annotate"}),
             ContainsSubstring("{?[2J}"));
  check_failed(run_on_input("", {"probe", "--batch", id}), 2, "cannot read a?[2J???? ? é:");
}

TEST_CASE("with --spreadsheet no cell begins a formula") {
  const auto written = [](const std::string& cell, bool protect) {
    std::vector<std::string> arguments = {"probe", "--batch", "-"};
    if (protect) arguments.emplace_back("--spreadsheet");
    const std::string out = run_on_input("id|position\n" + cell + "|start\n", arguments).out;
    const std::size_t begin = out.find('\n') + 1;
    return out.substr(begin, out.find(",start,win") - begin);
  };
  CHECK(written("=A1", false) == "=A1");
  CHECK(written("x;=A1", false) == "\"x;=A1\"");
  for (const std::string cell : {"=A1", "+A1", "-A1", "@A1", "  =A1", "＝A1"}) {
    CHECK(written(cell, true) == "'" + cell);
  }
  CHECK(written("\"x;=A1\t @B\n-C\"", true) == "\"x;'=A1\t' @B\n'-C\"");
  CHECK(written("g4-g7", true) == "g4-g7");
  CHECK_THAT(run_on_input("=A1,moves\n", {"probe", "--batch", "-", "--spreadsheet"}).out,
             StartsWith("'=A1,"));
}

TEST_CASE("a sample for a spreadsheet can be read again") {
  const std::string rows = run_on_input("", {"sample", "--count", "100", "--spreadsheet"}).out;
  CHECK_THAT(rows, ContainsSubstring("\n'@") && !ContainsSubstring("\n@"));
  CHECK(run_on_input("", {"stats", "--csv", "--spreadsheet"}).status == 0);
  CHECK(run_on_input(rows, {"probe", "--batch", "-"}).status == 0);
}

}  // namespace
}  // namespace merels
