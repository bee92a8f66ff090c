// The npm column of interfaces.py. Usage: node interface_client.mjs PACKAGE FEATURE DATABASE <LINES

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";

const [folder, feature, path] = process.argv.slice(2);
const method = {
  "one outcome": "outcome",
  "ranked moves": "probe",
  "level 10": "chooseMove",
  "best line": "bestLine",
}[feature];

if (method && !statSync(path).isDirectory()) {
  const { open } = await import(resolve(folder, "merels.js"));
  const positions = (await text(process.stdin)).trim().split("\n");
  const database = await open(path);
  const began = performance.now();
  for (const position of positions) await database[method](position);
  console.log((performance.now() - began) / 1000);
}
