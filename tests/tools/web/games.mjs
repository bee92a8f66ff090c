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
