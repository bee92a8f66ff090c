// The ways in which a record names its rules.
#include "study/review/named_rules.hpp"
#include "tests/game/records/games_in.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

// What each game of the text names: its rules, "none" or the refusal, and then a bar.
std::string rules_named_in(const std::string& text) {
  std::string all;
  for (const Record& record : records_in(text)) {
    const RecordedRules named = recorded_rules(record);
    const std::string rules = named.rules ? describe(*named.rules) : "none";
    all += (named.refusal ? named.refusal->reason : rules) + "|";
  }
  return all;
}

TEST_CASE("rules are named in tags, settings, titles and comments") {
  const std::string twelve = "twelve-mens";
  const auto [head, rules] = GENERATE_COPY(table<std::string, std::string>(
      {{"[Rules \"no-flying\"]", "no-flying"},
       {"[RuleSet \"Tournament\"]", "tournament"},
       {"[Variant \"standard --stones 4 --flying no\"]", "no-flying --stones 4"},
       {"[Rules \"--stones=4,5 --mill-stones never\"]",
        "standard --stones 4,5 --mill-stones never"},
       {"[Variant \"morabaraba --stones 11\"]", "morabaraba --stones 11"},
       {"[Flying \"no\"]", "no-flying"},
       {"[FlyingAllowed \"false\"]", "no-flying"},
       {"[Stones \"5\"] [Double-Mill \"2\"]", "tournament --stones 5"},
       {"[Variant \"Nine Men’s Morris\"] [Rules \"without flying\"]", "no-flying"},
       {"[Variant \"Lasker\"] [MayFly \"false\"]", "lasker --flying no"},
       {"[Game \"Twelve Men's Morris\"]", twelve},
       {"[Event \"12 men's morris open\"]", twelve},
       {"TwelveMensMorris = true", twelve},
       {"[Variant \"十二子棋\"]", twelve},
       {"Spiel: Lasker-Mühle", "lasker"},
       {"Regeln: Mühle ohne Springen", "no-flying"},
       {"Règles : tournoi", "tournament"},
       {"5 stones", "standard --stones 5"},
       {"Rules:\n- tournament", "tournament"},
       {"[Event \"Nine Men's Morris Club\"] [Variant \"Lasker Morris\"]", "lasker"},
       {"Played without the flying rule", "no-flying"},
       {"Played with 5 stones", "standard --stones 5"},
       {"Double mills remove both stones", "tournament"},
       {"[Game \"twelve-mens\"]", twelve},
       {"[MerelsRules \"morabaraba --full-board loss\"]", twelve},
       {"[Variant \"Three Men's Morris\"]", "three-mens"},
       {"[Event \"5 men's morris for schools\"]", "five-mens"},
       {"[Game \"Six Men's Morris\"] [Flying \"yes\"]", "six-mens --flying yes"},
       {"Spiel: Siebener-Mühle", "seven-mens"},
       {"[Game \"Sesotho\"]", "sesotho"},
       {"[Board \"six\"] [Stones \"4\"]", "standard --board six --stones 4"},
       {"; no-flying --board seven --stones 4", "no-flying --board seven --stones 4"},
       {"[MerelsRules \"standard --board cross --stones 12\"]",
        "standard --board cross --stones 12"},
       {"[Capture \"may\"]", "standard --capture may"},
       {"[Rules \"default\"]", "standard"},
       {"Flying: off", "no-flying"},
       {"MayFly = true\n[Rules \"--mill-stones never\"]", "standard --mill-stones never"},
       {"MayFly = true\n[Variant \"Lasker\"] [Flying \"yes\"]", "lasker --flying empty-hand"},
       {"PiecesCount = 9\nBoardFullAction = firstPlayerLose", "standard"},
       {"MayFly = false\nFlyPieceCount = 5", "no-flying"},
       {"# Rules: no-flying --stones 4", "no-flying --stones 4"},
       {"Club night, played under tournament rules", "tournament"},
       {"{Flying is not allowed}", "no-flying"},
       {"; standard --stones 4", "standard --stones 4"},
       {"[Variant \"Mühle\"]", "standard"},
       {"[MerelsRules \"lasker\"] [Variant \"Morabaraba\"]", "lasker"}}));
  CAPTURE(head);
  CHECK(rules_named_in(head + "\n1. d6 f4 *") == rules + "|");
}

TEST_CASE("names and ordinary words are not taken for rules") {
  const std::string head = GENERATE(
      "[White \"Lasker\"] [Black \"Morabaraba Mo\"]", "[Event \"Lasker Memorial Tournament\"]",
      "[Event \"Tournament\"]", "[Game \"3\"]", "Game: Lasker - Morris", "Lasker vs Morris",
      "5. Mühle-Turnier", "Round 10: Morris - Bo", "[Opening \"Lasker\"]", "[Captures \"0\"]",
      "[White \"Lasker\"] [Black \"Morris\"] [Event \"Lasker-Morris, game 2\"]",
      "[Variant \"From Position\"]", "[Variant \"?\"]", "{A standard opening with a double mill}",
      "{White wins with 4 stones against 3}", "Endgame with three men", "White won without flying.",
      "{Black cannot fly in time}", "[TimeRules \"5+3\"]", "[OpeningVariant \"Cross\"]",
      "[Board \"3\"]", "Round two, board three", "{The capture may be a mistake}",
      "Notes in Sesotho", "Rule: touch-move", "[Rules \"threefold repetition\"]",
      "{A draw after 40 moves}", "The flying Dutchman", "TwelveMensMorris = false",
      "[FEN \"start\"] {An ending with three stones each}");
  CAPTURE(head);
  CHECK(rules_named_in(head + "\n1. d6 f4 *") == "none|");
}

TEST_CASE("rules that no table holds, or that are in doubt, are refused with the reason") {
  const auto [head, reason] = GENERATE(table<std::string, std::string>(
      {{"[Variant \"Morabaraba\"]", "re-form a mill"},
       {"Morabaraba league", "re-form a mill"},
       {"[Game \"Four Men's Morris\"]", "another board"},
       {"[Rules \"house rules of the Red Lion\"]", "not understood"},
       {"[Flying \"with four\"]", "not understood"},
       {"[Game \"Achi\"]", "another board"},
       {"[Board \"six\"]", "18 stones do not fit"},
       {"[Board \"round\"]", "not understood"},
       {"[HouseRule \"no removal from mills\"]", "not understood"},
       {"[Settings \"mayRemoveMultiple=true\"]", "not understood"},
       {"[NoFlying \"true\"]", "not understood"},
       {"[Rules \"standard --draw-after soon\"]", "not understood"},
       {"[Rules \"no-flying\"] [Flying \"yes\"]", "name different rules"},
       {"[Variant \"Lasker Morris\"] [Game \"Twelve Men's Morris\"]", "name different rules"},
       {"MayFly = true\n[Rules \"no-flying\"]", "contradicts its settings"}}));
  CAPTURE(head);
  CHECK_THAT(rules_named_in(head + "\n1. d6 f4 *"), ContainsSubstring(reason));
}

TEST_CASE("rules at the head of a file hold until others are stated") {
  const std::string head = GENERATE("Evening without flying", "% Rules: no-flying", "{no flying}",
                                    "Flying: no", "MayFly = false");
  const std::string game = "\n[Variant \"Nine Men's Morris\"]\n1. d6 f4 *\n";
  CAPTURE(head);
  CHECK(rules_named_in(head + game + game) == "no-flying|no-flying|");
  CHECK(rules_named_in(game + head + game) == "standard|no-flying|");
  CHECK(rules_named_in(head + game + "NMoveRule = 50" + game) == "no-flying|no-flying|");
  CHECK(rules_named_in(head + game + "Rules: lasker\n1. d6") == "no-flying|lasker|");
}

TEST_CASE("other programs' files name rules too, and so do their transcripts") {
  const std::string trial =
      "game=/lud/Nine Men's Morris.lud\nSTART GAME OPTIONS\nFlying/Off\n"
      "END GAME OPTIONS\n";
  for (const std::string& text : {trial, std::string("# flying: false\n0, 1, 2\n")}) {
    CHECK(rules_named_in(text + text) == "no-flying|no-flying|");
    CHECK(rules_named_in(records_in(text).at(0).text) == "no-flying|");
  }
  const Launch game = {R"({"rules": {"flying": false}, "moves": [{"notation": "a1"}]})"};
  CHECK_THAT(merels({"analyse", "-", "--db", three_stones()}, game).err,
             ContainsSubstring("the rules 'no-flying'"));
}

TEST_CASE("a rule string's no-progress limit is kept apart from its other rules") {
  const RecordedRules named =
      recorded_rules(records_in("[Rules \"no-flying --draw-after 50\"] 1. d6").at(0));
  CHECK(named.rules == parse_rules("no-flying"));
  CHECK(named.draw_after == 50);
  for (const std::string tag : {"[EndingDrawAfter \"10\"]", "[Rules \"--ending-draw-after 10\"]"}) {
    const RecordedRules ending = recorded_rules(records_in(tag + " 1. d6").at(0));
    CHECK(!ending.rules);
    CHECK(ending.ending_draw_after == 10);
  }
}

TEST_CASE("only rule options overrule a record, and a warning says what it named") {
  const Launch record = {R"([Flying "no"] [Stones "3"] 1. g7 b4 *)"};
  const Result refused = merels({"analyse", "-", "--db", three_stones()}, record);
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, ContainsSubstring("the rules 'no-flying --stones 3'"));
  const Result overruled =
      merels({"analyse", "-", "--db", three_stones(), "--stones", "3"}, record);
  CHECK(overruled.status == 0);
  CHECK_THAT(overruled.out, ContainsSubstring("Rules:  standard --stones 3\n"));
  CHECK_THAT(overruled.err,
             ContainsSubstring("warning") && ContainsSubstring("the rules 'no-flying --stones 3'"));
}

}  // namespace
}  // namespace merels
