// The page of `merels serve`, which asks that server for everything.

import { apiOf, askServer } from "./data/api.js";
import { FirstSolve } from "./data/first_solve.js";
import { start } from "./start.js";
import { firstSolveBanner } from "./view/first_solve.js";

start(apiOf(askServer), {
  banner(lookups, timer) {
    const solve = new FirstSolve(askServer, timer, () => lookups.forget());
    return (session) => firstSolveBanner(solve, session);
  },
});
