// The page of `merels serve`, which asks that server for everything.

import { apiOf, askServer } from "./data/api.js";
import { start } from "./start.js";

start(apiOf(askServer));
