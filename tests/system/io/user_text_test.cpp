// Text from files: its encodings and limits, and what becomes of it in terminals and spreadsheets.
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/wide_text.hpp"
#include "tests/system/io/pseudo_terminal.hpp"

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
  CHECK_THAT(expected,
             StartsWith("[MerelsRules \"standard --stones 3\"]\n[White \"Jürg €\"]\n1. a1"));
  CHECK(annotated("[White \"J\xFCrg \x80\"]\r1. a1 b6\x1A") == expected);
  CHECK(annotated("\uFEFF[White \"Jürg \x80\"]\r\n\uFEFF1. a1 b6") == expected);
  // These bytes have the shape of UTF-8, but lie beyond the last character.
  CHECK(annotated("1. a1 {\xF6\x85\x85\x85} b6") == annotated("1. a1 {ö………} b6"));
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

// What a batch makes of a cell that it only copies.
std::string written_back(const std::string& cell, const std::string& option = "") {
  std::vector<std::string> arguments = {"probe", "--batch", "-"};
  if (!option.empty()) arguments.push_back(option);
  const std::string out = run_on_input("id|position\n" + cell + "|start\n", arguments).out;
  const std::size_t begin = out.find('\n') + 1;
  return out.substr(begin, out.find(",start,win") - begin);
}

TEST_CASE("no cell begins a formula, unless --raw is given") {
  for (const std::string cell : {"=A1", "+A1", "-A1", "@A1", "  =A1", "＝A1", "-1+2", "-1e", "-"}) {
    CHECK(written_back(cell) == "'" + cell);
    CHECK(written_back(cell, "--spreadsheet") == "'" + cell);
    CHECK(written_back(cell, "--raw") == cell);
  }
  CHECK(written_back("\"x;=A1\t @B\n-C\"") == "\"x;'=A1\t' @B\n'-C\"");
  CHECK(written_back("x;=A1", "--raw") == "\"x;=A1\"");
  for (const std::string cell : {"g4-g7", "-5", "+.5", "-1.5e-07", "\"-1,5\""}) {
    CHECK(written_back(cell) == cell);
  }
  CHECK_THAT(run_on_input("=A1,moves\n", {"probe", "--batch", "-"}).out, StartsWith("'=A1,"));
  check_failed(run_on_input("", {"sample", "--raw", "--spreadsheet"}), 2, "excludes");
}

TEST_CASE("a valid position gets an apostrophe only with --spreadsheet") {
  const std::string valid = "@*******/********/O******* w p p 1 2 1 2 0 0 0 0 0 0 0 0 2";
  const std::string invalid = "@@@@****/********/O******* w p p 1 2 4 2 0 0 0 0 0 0 0 0 2";
  const auto answer = [](const std::string& cell) {
    return run_on_input("position,id\n" + cell + ",1\n", {"probe", "--batch", "-"}).out;
  };
  CHECK(written_back(valid) == valid);
  CHECK(written_back(valid, "--spreadsheet") == "'" + valid);
  CHECK_THAT(answer(valid), ContainsSubstring("\n" + valid + ",1,"));
  for (const std::string& cell : {invalid, valid + " {+SUM(A1)}"}) {
    CHECK(written_back(cell) == "'" + cell);
    CHECK_THAT(answer(cell), ContainsSubstring("\n'" + cell + ",1,"));
  }
  CHECK_THAT(run_on_input("", {"sample", "--count", "100"}).out,
             ContainsSubstring("\n@") && !ContainsSubstring("'"));
}

TEST_CASE("a sample for a spreadsheet can be read again") {
  const std::string rows = run_on_input("", {"sample", "--count", "100", "--spreadsheet"}).out;
  CHECK_THAT(rows, ContainsSubstring("\n'@") && !ContainsSubstring("\n@"));
  CHECK(run_on_input("", {"stats", "--csv", "--spreadsheet"}).status == 0);
  CHECK(run_on_input(rows, {"probe", "--batch", "-"}).status == 0);
}

}  // namespace
}  // namespace merels
