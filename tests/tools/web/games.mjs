// Positions and games of the four-stone game that several tests use.

/** White wins in three plies with a4-c5. Twelve moves win in all. */
export const WON = "O**@*O**/@*@*****/******O* w m s 3 0 3 0";

/** White's first move turns that win into a loss. */
export const SPOILT = `[White "Player One"]
[Black "Player Two"]
[FEN "${WON}"]

1. a4-f6 e3-d2 2. f6-g7 d2-e3 0-1`;

/** All eight stones placed, and then four plies that lead back to the same position. */
export const PLACED = "a7 d6 d7 g7 b4 f4 d2 e3".split(" ");
export const SHUFFLE = "a7-a4 e3-e4 a4-a7 e4-e3".split(" ");

/** White closes a mill on g7. Black's b6, d6 and f6 are a mill, so only d2 may be taken. */
export const BEFORE_MILL = "w:wa7,d7,g4,c3:bb6,d6,f6,d2:20";

/** After b4-a4, Black cannot move. */
export const BEFORE_BLOCKADE = "w:wd7,g4,d1,b4:ba7,g7,g1,a1:20";

/** The next quiet move is the hundredth in a row. */
export const NEAR_LIMIT = "***@****/@*@*O*O*/O@*****O w m s 4 0 4 0 0 0 0 0 0 0 0 99 60";

/** WON in each of the other formats of positions. */
export const WON_ELSEWHERE = [
  "w:wa4,d5,c3:bd6,f4,e3:20 # a remark",
  "MFEN/1.0 mill24-state-v1 .......W/.B.B..../.W..B.W. w m m 0,0 - 0 50 -",
  "0,-1,-1,-1,-1,-1,-1,-1,-1,-1,1,-1,1,-1,-1,-1,-1,-1,0,-1,-1,1,-1,0,0,0,0,2,9,9,3,3,False,malom",
  ".......W.B.B.....W..B.W.|W|9|9",
  "OOOOEOOMOMOOOEOMOEOOOOOO0033",
  "EEEEEEWEBEBEEEEEWEEBEWEE",
];

/** The game "1. a1 a7" in each format of records. */
export const TWO_PLIES = {
  sanmill: "1. A1 A7 *",
  playok: "1. 22 1",
  openspiel: "[21, 0]",
  "nmm-llm": '{"moves": [{"notation": "a1", "color": "W"}, {"notation": "a7", "color": "B"}]}',
  ludii: `game=/lud/Nine Men's Morris.lud
Move=[Move:mover=1,from=24,to=0,actions=[Move:decision=true]]
Move=[Move:mover=2,from=25,to=21,actions=[Move:decision=true]]`,
};
