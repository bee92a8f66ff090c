/* global document */
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import { after, afterEach, test } from "node:test";
import { serve } from "./server.mjs";

// The npm packages are installed beside the pages.
const require = createRequire(new URL("../../../tools/web/", import.meta.url));
const { chromium } = require("playwright-core");

const { url } = await serve("--stones", "4", "--distance", "end");
const diagonal = await serve("--rules", "morabaraba", "--double-mill", "two", "--max-total", "8");
const executablePath = process.env.CHROMIUM ?? `${execSync("command -v chromium")}`.trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

const page = await browser.newPage();
const problems = [];
page.on("pageerror", (error) => problems.push(error.message));
page.on("request", (request) => {
  if (new URL(request.url()).hostname !== "127.0.0.1") problems.push(request.url());
});
afterEach(() => assert.deepEqual(problems.splice(0), []));

const settled = () => page.waitForSelector('main[aria-busy="false"]');
const text = (selector) => page.textContent(selector);
const count = (selector) => page.locator(selector).count();
const moves = () => new URL(page.url()).searchParams.get("moves");

async function visit(address) {
  await page.goto(address);
  await settled();
}

async function click(...targets) {
  for (const target of targets) {
    await page.click(/^[a-g]\d$/.test(target) ? `[data-point=${target}]` : target);
    await settled();
  }
}

async function paste(record) {
  await page.fill("#text", record);
  await click("#load button");
}

test("stones are placed, taken, slid and flown by clicking", async () => {
  await visit(url);
  assert.equal(await count("#board .hint"), 24);
  assert.equal(await count("#moves .badge"), 24);
  await click("a7", "d6", "d7", "f4", "g7");
  assert.match(await text("#prompt"), /stone to take/);
  assert.equal(await count("#board .hint"), 2);
  await click("f4", "b2", "a1", "d2", "a1", "d1", "b2", "g4");
  assert.equal(moves(), "a7_d6_d7_f4_g7xf4_b2_a1_d2_a1-d1_b2-g4");
});

test("undo, redo and the arrow keys move along a line that lives in the address", async () => {
  await visit(`${url}?moves=a7_d6_d7`);
  const last = await page.inputValue("#fen");
  await click("#undo");
  await page.keyboard.press("ArrowLeft");
  await settled();
  await visit(page.url());
  assert.equal(await count("#board .stone"), 1);
  await click("#redo");
  await page.keyboard.press("ArrowRight");
  await settled();
  assert.equal(await page.inputValue("#fen"), last);
  await click("#undo", "g1");
  assert.equal(moves(), "a7_d6_g1");
});

test("a position is set up by clicking, and an impossible one is refused", async () => {
  await visit(url);
  await click("#edit", "#setup-clear", "a4", "d5", "d6", "d6", "f4", "f4", "e3", "e3");
  await page.selectOption("#setup-turn", "1");
  await click("#setup .main");
  assert.match(await text("#error"), /White has only 2 stones/);
  await page.selectOption("#setup-turn", "0");
  await click("c3", "#setup .main");
  assert.equal(await text("#verdict"), "White wins in 3 plies");
});

test("a pasted game has its mistakes marked, and its tags stay text", async () => {
  await visit(url);
  const fen = "O**@*O**/@*@*****/******O* w m s 3 0 3 0";
  await paste(`[White "<img src=x>"]\n[FEN "${fen}"]\n1. a4-f6 e3-d2 *\n1. a1 a1`);
  assert.equal(await text("#players"), "<img src=x> – Black, *");
  assert.equal(await count("#players img"), 0);
  assert.ok((await count("#chart .mistake")) > 0);
  await click("#plies .mistake >> nth=0");
  assert.match(await text("#remark"), /a4-f6 gave away the win/);
  await page.selectOption("#games", "1");
  await page.waitForSelector("#error");
  assert.match(await text("#error"), /illegal move 'a1' at ply 2/);
  await paste("w:wa7,d7:bd6,f4:3");
  assert.equal(await count("#board .stone"), 4);
});

test("the database plays its side, and wins a won game", async () => {
  await visit(`${url}?position=O**@*O**/@*@*****/******O*_w_m_s_3_0_3_0`);
  await page.selectOption("#opponent", "white");
  await settled();
  await click("#moves button >> nth=0");
  assert.equal(await text("#verdict"), "White has won");
});

test("a bad address gives its reason and the start", async () => {
  await visit(`${url}?position=nonsense`);
  assert.match(await text("#error"), /not a position/);
  assert.equal(await count("#moves li"), 24);
});

test("diagonals are drawn, and a double mill takes two stones", async () => {
  await visit(`${diagonal.url}?position=w:wa7,d7,g4,g1,f6:bb2,d2,c4:20`);
  assert.match(await page.getAttribute("#board .lines", "d"), /l2 2/);
  await click("f6", "g7");
  assert.match(await text("#prompt"), /stone to take/);
  await click("c4", "b2");
  assert.equal(moves(), "f6-g7xb2xc4");
  await click("#new");
  assert.match(await text("#error"), /merels solve/);
});

test("the database page has a heat map, and its longest win is a click away", async () => {
  await visit(`${url}database`);
  assert.equal(await count("#heat td[title]"), 4);
  const [plies] = (await text("#longest a >> nth=0")).match(/\d+ plies/);
  const [number] = plies.split(" ");
  await click("#longest a >> nth=0");
  await page.waitForSelector("#moves li");
  assert.match(await text("#verdict"), new RegExp(`wins in ${number} plies`));
});

test("an order that rests on dtc, and totals over part of the game, say so", async () => {
  await visit(`${diagonal.url}?position=w:wa4,d5,c3:bd6,f4,e3:20`);
  assert.match(await text("#prompt"), /not always the quickest/);
  await visit(`${diagonal.url}database`);
  assert.match(await text("#total"), /not the whole game/);
  await visit(`${url}?position=O**@*O**/@*@*****/******O*_w_m_s_3_0_3_0`);
  assert.doesNotMatch(await text("#prompt"), /not always/);
});

test("both pages fit a phone", async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const address of [`${url}?moves=a7_d6`, `${url}database`]) {
    await visit(address);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});
