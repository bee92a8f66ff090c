/* global DataTransfer, document, getComputedStyle, innerHeight, innerWidth, location, window */
// Works the page as a user does: by points, and by the words on its buttons. It never sleeps, but
// waits until the page says that it is no longer busy.

export class User {
  attach(page) {
    this.page = page;
    page.setDefaultTimeout(Number(process.env.MERELS_PATIENCE ?? 180) * 1000);
  }

  /** Waits until a function gives something true in the page. */
  until(condition, ...parameters) {
    return this.page.waitForFunction(condition, { polling: 15 }, ...parameters);
  }

  settled() {
    return this.until(() => document.body?.dataset.busy === "false");
  }

  shows(selector, text = "") {
    const test = (selector, text) => document.querySelector(selector)?.textContent.includes(text);
    return this.until(test, selector, text);
  }

  /**
   * Waits for a new document. Puppeteer alone would not, if the old one changes its address on its
   * way out, as the board does when it saves.
   */
  async #leave(navigate) {
    await this.page.evaluate(() => (window.left = true));
    await navigate();
    await this.until(() => !window.left && document.readyState === "complete");
  }

  /** A link that differs from the last one makes a new entry in the history, as typing it does. */
  async visit(address, { wait = true } = {}) {
    const fresh = new URL(address);
    fresh.searchParams.set("_", process.hrtime.bigint());
    await this.#leave(() => this.page.goto(fresh.href));
    if (wait) await this.settled();
  }

  async reload() {
    await this.#leave(() => this.page.reload());
    await this.settled();
  }

  /** Back is -1, and Forward is 1. */
  async travel(by) {
    await this.page.evaluate(
      (by) =>
        new Promise((arrived) => {
          window.addEventListener("popstate", () => arrived(), { once: true });
          window.history.go(by);
        }),
      by,
    );
    await this.settled();
  }

  /** The middle of a point, or of the control with these words, after scrolling to it. */
  place(name) {
    return this.page.evaluate((name) => {
      const controls = [
        ...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
          "a, button, label",
        ),
      ];
      const named = (it) => (it.ariaLabel ?? it.textContent).trim() === name;
      const element = /^[a-g]\d$/.test(name)
        ? document.querySelector(`[data-point=${name}]`)
        : (controls.find(named) ?? document.querySelector(name));
      if (!element) throw new Error(`the page has no "${name}"`);
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    }, name);
  }

  /** Clicks without waiting for the replies. */
  async clickOnly(...names) {
    for (const name of names) await this.page.mouse.click(...(await this.place(name)));
  }

  async click(...names) {
    for (const name of names) {
      await this.clickOnly(name);
      await this.settled();
    }
  }

  /** Enters moves such as "g4-g7xf4" by clicking. */
  play(...moves) {
    return this.click(...moves.flatMap((move) => move.split(/[-x]/).filter(Boolean)));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.place(from)));
    await mouse.down();
    await mouse.move(...(await this.place(to)), { steps: 3 });
    await mouse.up();
    await this.settled();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** Fills a field or chooses from a menu. */
  async fill(selector, value) {
    await this.page.$eval(
      selector,
      (field, value) => {
        field.value = value;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
      },
      value,
    );
    await this.settled();
  }

  async load(text) {
    await this.click("Open");
    await this.fill("dialog textarea", text);
    await this.click("Load");
  }

  /** Pastes outside any field. Firefox empties the data of a ClipboardEvent that a script makes. */
  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const event = Object.assign(new Event("paste", { bubbles: true }), { clipboardData });
      document.body.dispatchEvent(event);
    }, text);
    await this.settled();
  }

  texts(selector) {
    const read = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
    return this.page.evaluate(read, selector);
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  /** The names of the moves in the list, variations included. */
  moves() {
    return this.texts(".moves .name");
  }

  position() {
    return this.page.evaluate(() => document.querySelector("main").dataset.position);
  }

  /** The points that are drawn with a stone, and their colours as a screen reader is told them. */
  stones() {
    return this.page.evaluate(() =>
      Object.fromEntries(
        [...document.querySelectorAll(".board [data-stone]")].map(({ dataset: { stone } }) => [
          stone,
          document.querySelector(`[data-point=${stone}]`).ariaLabel.split(", ")[1],
        ]),
      ),
    );
  }

  /** Waits for the address to end so, since the page renews it only now and then. */
  addressEnds(ending) {
    return this.until((ending) => location.href.endsWith(ending), ending);
  }

  /** Whether all of an element is on the screen, and neither covered nor cut short. */
  sees(selector) {
    return this.page.$eval(selector, (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      const clipped = getComputedStyle(element).overflowY === "hidden";
      const whole = !clipped || element.scrollHeight <= element.clientHeight;
      const within = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      return within && whole && element.contains(onTop);
    });
  }
}
