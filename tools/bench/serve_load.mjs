// Keeps 200 clients asking a running server, by default for a minute, and counts bad replies.
// Usage: node tools/bench/serve_load.mjs http://127.0.0.1:8024/ [SECONDS]

import { Agent, get } from "node:http";

const [CLIENTS, POSITIONS] = [200, 2000];
const [server, seconds = 60] = process.argv.slice(2);

function ask(position, agent) {
  return new Promise((resolve) => {
    get(`${server}api/probe?${new URLSearchParams({ position })}`, { agent }, (reply) => {
      let text = "";
      reply.on("data", (part) => (text += part)).on("error", () => resolve(null));
      reply.on("end", () => resolve(reply.statusCode === 200 ? text : null));
    }).on("error", () => resolve(null));
  });
}

// The right replies are those that one client gets alone, along some games.
const known = [];
for (let position = "start"; known.length < POSITIONS;) {
  const reply = await ask(position);
  known.push([position, reply]);
  const { moves } = JSON.parse(reply);
  const over = moves.length === 0 || known.length % 60 === 0;
  position = over ? "start" : moves[(known.length * 7919) % moves.length].position;
}

const times = [];
let [wrong, failed] = [0, 0];
const end = performance.now() + 1000 * seconds;

// Every fourth client opens a new connection for each request.
async function client(_, number) {
  const agent = new Agent({ keepAlive: number % 4 !== 0 });
  for (let i = number * 10; performance.now() < end; i++) {
    const [position, expected] = known[i % POSITIONS];
    const began = performance.now();
    const reply = await ask(position, agent);
    times.push(performance.now() - began);
    if (reply === null) failed++;
    else if (reply !== expected) wrong++;
  }
  agent.destroy();
}

await Promise.all(Array.from({ length: CLIENTS }, client));
times.sort((a, b) => a - b);
const at = (share) => times[Math.floor(share * times.length)].toFixed(0);
console.log(`${times.length} replies, ${wrong} wrong, ${failed} failed`);
console.log(`median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`);
process.exitCode = wrong + failed > 0 ? 1 : 0;
