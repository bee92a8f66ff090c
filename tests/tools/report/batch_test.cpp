// Tests `probe --batch` on files as people save them.
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/wide_text.hpp"

namespace merels {
namespace {

const std::string clean =
    "white,black,turn,white_hand,black_hand,note\n"
    "a4 d5 c3,d6 f4 e3,white,0,0,\"a \"\"fork\"\", of course\"\n"
    ",,black,3,3,\n";

const std::string answered =
    "white,black,turn,white_hand,black_hand,note,value,dtc,dtw,error\n"
    "a4 d5 c3,d6 f4 e3,white,0,0,\"a \"\"fork\"\", of course\",win,3,3,\n"
    ",,black,3,3,,win,1,23,\n";

Result batch(const std::string& input, const std::string& folder = three_stones()) {
  return merels({"probe", "--batch", "-", "--db", folder}, {.input = input});
}

std::string replaced(const std::string& text, char from, const std::string& to) {
  std::string result;
  for (const char c : text) result += c == from ? to : std::string(1, c);
  return result;
}

std::string with_separator(const std::string& separator) {
  return replaced(
      "white|black|turn|white_hand|black_hand|note\n"
      "\"a4 d5 c3\"|d6 f4 e3|white|0|0|\"a \"\"fork\"\", of course\"\n"
      "||black|3|3|\n",
      '|', separator);
}

TEST_CASE("a batch is answered the same however it was saved") {
  const std::u16string wide(clean.begin(), clean.end());
  for (const std::string& input :
       {clean, replaced(clean, '\n', "\r\n"), replaced(clean, '\n', "\r"), "\xEF\xBB\xBF" + clean,
        clean.substr(0, clean.size() - 1), replaced(clean, '\n', "\n\n,,,,,\n"),
        "My \"endgames, part 1\n\n" + clean, wide_text(u"\uFEFF" + wide, false),
        wide_text(u"\uFEFF" + wide, true), wide_text(wide, false), "sep=;\n" + with_separator(";"),
        with_separator("\t")}) {
    const Result result = batch(input);
    CHECK(result.status == 0);
    CHECK(result.out == answered);
  }
}

TEST_CASE("a batch's own text comes back as it was") {
  CHECK(batch(" Turn ,WHITE,Black,White Hand,Black Hand\nB,,,3.0,3E+00\n").out ==
        " Turn ,WHITE,Black,White Hand,Black Hand,value,dtc,dtw,error\nB,,,3.0,3E+00,win,1,23,\n");
  CHECK(
      batch(wide_text<char16_t>(u"\uFEFFposition;note\nstart;\"M\u00FChle\n\U0001F600\"\n", false))
          .out ==
      "position,note,value,dtc,dtw,error\nstart,\"M\u00FChle\n\U0001F600\",win,1,23,\n");
}

TEST_CASE("a batch takes positions, moves, or both") {
  CHECK_THAT(batch("position\nw:wa4,d5,c3:bd6,f4,e3:10\n").out,
             EndsWith("\n\"w:wa4,d5,c3:bd6,f4,e3:10\",win,3,3,\n"));
  CHECK(batch("moves\n\n\"\"\n").out == "moves,value,dtc,dtw,error\n,win,1,23,\n");
  CHECK_THAT(batch("white,black,moves\nAda,Bo,g7 b4 g4 d3\n").out, EndsWith(",win,1,1,\n"));
  CHECK_THAT(batch("position,moves\nw:wg7:bb4:2,g4 d3 g1xb4\n").out, EndsWith(",loss,0,0,\n"));
}

TEST_CASE("a bad row gets its error, and the others their answers") {
  const Result result = batch("id,moves\n1,g7 g7\n2,\"g7\n3\n4,g7,b4\n5,\"g7 b4 g4 d3\"\n");
  CHECK(result.status == 2);
  CHECK(result.out ==
        "id,moves,value,dtc,dtw,error\n"
        "1,g7 g7,,,,illegal move 'g7' at ply 2: g7 is occupied\n"
        "2,g7,,,,a quote is never closed\n"
        "3,,,,,the row has too few cells\n"
        "4,\"g7,b4\",,,,"
        "\"the row has 3 cells and the header 2; put text with a separator in quotes\"\n"
        "5,g7 b4 g4 d3,win,1,1,\n");
  CHECK_THAT(result.err, ContainsSubstring("4 rows have no answer; the first is line 2"));

  const Result overlong = batch("moves\ng7" + std::string(1 << 20, ' ') + "b4\ng7 b4 g4 d3\n");
  CHECK(overlong.status == 2);
  CHECK(overlong.out.ends_with("longer than a megabyte\ng7 b4 g4 d3,win,1,1,\n"));
}

TEST_CASE("a long batch keeps its order and its line numbers") {
  std::string input = "id,position\n";
  std::string output = "id,position,value,dtc,dtw,error\n";
  for (int row = 1; row <= 70'000; ++row) {
    const std::string id = std::to_string(row);
    if (row % 7000 == 0) {
      input += id + ",\n";
      output += id + ",,,,,the row has no position\n";
    } else if (row % 97 == 0) {
      input += id + ",\"w:wa4,d5,c3:bd6,f4,e3:10\"\n";
      output += id + ",\"w:wa4,d5,c3:bd6,f4,e3:10\",win,3,3,\n";
    } else {
      input += id + ",w:wg7:bb4:2\n";
      output += id + ",w:wg7:bb4:2,win,1,7,\n";
    }
  }
  const Result result = merels({"probe", "--batch", "-", "--db", three_stones()}, {.input = input});
  CHECK(result.status == 2);
  CHECK((result.out == output));
  CHECK(result.err ==
        "merels: 10 rows have no answer; the first is line 7001: the row has no position\n");
}

TEST_CASE("a batch counts blank lines and the lines within cells") {
  std::string input = "position,note\n" + std::string(70'000, '\n');
  for (int row = 0; row < 1000; ++row) input += "start,\"" + std::string(99, '\n') + "\"\n";
  const Result result =
      merels({"probe", "--batch", "-", "--db", three_stones()}, {.input = input + ",last\n"});
  CHECK(result.err ==
        "merels: 1 row has no answer; the first is line 170002: the row has no position\n");
}

TEST_CASE("a batch that needs a missing table has status 3") {
  const TempFolder empty;
  const Result result = batch("position\nstart\nnonsense\n", empty.path());
  CHECK(result.status == 3);
  CHECK_THAT(result.out, ContainsSubstring("there are no tables in"));
}

TEST_CASE("a batch without a clear header is refused") {
  check_failed(batch(""), 2, "no header");
  check_failed(batch("d6\nf4\n"), 2, "no header");
  check_failed(batch("moves,Moves\ng7,b4\n"), 2, "two columns called moves");
  check_failed(batch("white,black,turn,white_hand\n"), 2, "both white_hand and black_hand");
  check_failed(merels({"probe", "--batch", "absent.csv"}), 2, "cannot read absent.csv");
}

const std::string some_fen = "********/@*@*****/O******O w p p 2 1 2 1";

TEST_CASE("a batch understands other usual headings") {
  for (const std::string heading : {"fen", "FEN:", "Start position", "initial_fen"}) {
    const Result result = batch(heading + ",moves\nw:wg7:bb4:2,g4 d3\n");
    CHECK_THAT(result.out, EndsWith(",win,1,1,\n"));
    CHECK(result.err.empty());
  }
  for (const std::string header :
       {"white,black,turn,White in hand,Black in hand", "white,black,turn,Hand (W),Hand (B)",
        "White stones,Black stones,Side to move,White's hand,Black's hand",
        "white,black,turn,white\u00A0hand,\"black\nhand\""}) {
    CHECK_THAT(batch(header + "\ng7 g4,b4 d3,white,1,1\n").out, EndsWith(",win,1,1,\n"));
  }
}

TEST_CASE("a column that is not understood never means the start or empty hands") {
  const auto check_row_refused = [](const std::string& input, const std::string& heading) {
    const Result result = batch(input, five_stones());
    CHECK(result.status == 2);
    CHECK_THAT(result.out, ContainsSubstring("the column '" + heading + "' seems to hold"));
  };
  check_row_refused("Stellung,moves\n" + some_fen + ",\n", "Stellung");
  check_row_refused("postion,moves\nw:wg7:bb4:2,g4\n", "postion");
  check_row_refused("board,moves\nWW.B...B................,d1\n", "board");
  check_row_refused("white,black,side,moves\ng7,b4,white,g4\n", "white");
  check_row_refused("white,black,turn,hands\na4 d5 c3,d6 f4 e3,white,2 2\n", "hands");
  check_row_refused("white,black,turn,wh,bh\na4 d5 c3,d6 f4 e3,white,2,2\n", "wh");
}

TEST_CASE("a column that looks meaningful is said to be ignored") {
  for (const std::string heading : {"move", "Move list", "fen", "turn", "white_hand", "board"}) {
    const Result result = batch("position," + heading + "\nstart,1\n");
    CHECK(result.status == 0);
    CHECK_THAT(result.out, EndsWith("start,1,win,1,23,\n"));
    CHECK_THAT(result.err, ContainsSubstring("ignored the column '" + heading + "'"));
  }
  const Result plain = batch("white,black,moves,final_fen,note\nAda,Bo,g7," + some_fen + ",\n");
  CHECK(plain.status == 0);
  CHECK(plain.err.empty());
}

TEST_CASE("a title is not taken for the header") {
  for (const std::string title :
       {"Moves,,\n", "Position\n\n", "FEN;;\nby Ada;;\n", "Moves,May\n"}) {
    CHECK(batch(title + "id,position,note\n1,start,x\n").out ==
          "id,position,note,value,dtc,dtw,error\n1,start,x,win,1,23,\n");
  }
  // No row is dropped for the sake of a later header.
  CHECK_THAT(batch("moves\ng7 b4 g4 d3\nid,moves\n").out, ContainsSubstring("d3,win,1,1,\n"));
}

TEST_CASE("a cell whose moves would be skipped is an error") {
  for (const std::string cell : {"(g7 b4)", "{g7}", "?", "-", "1.", "*", "g7; b4", "g7;b4;g4"}) {
    const Result result = batch("moves\n" + cell + "\n");
    CHECK(result.status == 2);
    CHECK_THAT(result.out, ContainsSubstring(",,,,"));
  }
  CHECK(batch("position,moves\nstart,-\nstart,g7 (a1) b4 ; d6 was better\n").status == 0);
}

TEST_CASE("a batch reads more tables than may be open at once") {
  const Result result =
      merels({"probe", "--batch", "-", "--db", five_stones()},
             {.input = "moves\ng7\ng7 b4\ng7 b4 g4\ng7 b4 g4 d3\ng7 b4 g4 d3 g1xb4\n"
                       "g7 b4 g4 d3 a1\ng7 b4 g4 d3 a1 c5\ng7 b4 g4 d3 a1 c5 d7\n",
              .shell = "ulimit -n 12"});
  CHECK(result.status == 0);
}

}  // namespace
}  // namespace merels
