// What the page offers without a link: practice, open and verify.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Device, servePage, visit } from "./page-rig.js";
import { Folder, ROOT, launch } from "./rig.js";

const BATTLES = { "mill-brook": "Mill Brook", marengo: "Marengo", "aspern-essling": "Aspern", leipzig: "Leipzig" };
let browser;
let site;
before(async () => ([browser, site] = await Promise.all([launch(), servePage()])));
after(() => Promise.all([browser.close(), site.close()]));

async function startPractice(player, battle, { side = "austrian", level = "easy" } = {}) {
  await player.tap("Practice");
  await player.tick("battle", battle);
  await player.tick("side", side);
  await player.tick("level", level);
  await player.tap("Start");
  await player.seesBoard();
}

async function round(player) {
  await player.seesBoard();
  return Number((await player.page.textContent("#tally .round")).match(/\d+/)[0]);
}

/** Passes, and takes the hint for whatever the bot's turn asks. */
async function playRound(player) {
  const former = await round(player);
  while ((await round(player)) === former) {
    await player.press((await player.page.isVisible("#pass:enabled")) ? "#pass" : "#hint");
    await player.finish();
  }
}

function resume(player, title) {
  return player.page.locator("#games .game", { hasText: title }).tap();
}

function vector(name) {
  return readFileSync(join(ROOT, "tests/vectors", name), "utf8");
}

test("each battle is practised, and each game is there at the next visit", async (t) => {
  const device = await Device.start(t, browser);
  const first = await device.open(site.address);
  for (const battle of Object.keys(BATTLES)) {
    await startPractice(first, battle);
    await playRound(first);
    await first.press("#leave");
  }
  await first.page.close();

  const second = await device.open(site.address);
  for (const title of Object.values(BATTLES)) {
    await resume(second, title);
    assert.equal(await round(second), 2);
    assert.ok((await second.page.title()).includes(title));
    await second.press("#leave");
  }
  await resume(second, "Mill Brook");
  await second.seesBoard();
  await second.command("Replay");
  await second.seesReplay();
  await second.page.goBack();
  await playRound(second);
  const { text } = await second.saved(() => second.command("Save this game"));
  second.agreeNext();
  await second.command("Remove this game");
  assert.doesNotMatch(await second.words(), /Mill Brook/);
  await second.pickFile("Open a file", text);
  assert.equal(await round(second), 3);
});

test("of two tabs the first to play counts, and the other is told", async (t) => {
  const device = await Device.start(t, browser);
  const first = await device.open(site.address);
  await startPractice(first, "mill-brook");
  const second = await device.open(site.address);
  await resume(second, "Mill Brook");
  await playRound(second);
  await playRound(second);

  await first.page.bringToFront();
  await first.press("#pass");
  await first.finish();
  assert.match(await first.text("notice"), /another tab, so these orders were not played/);
  assert.equal(await round(first), 3);
  await playRound(first);
  await second.page.reload();
  assert.equal(await round(second), 4);
});

test("the page answers taps while the hard bot thinks, and a game that is left meanwhile goes on", async (t) => {
  const ann = await visit(t, browser, site.address);
  await startPractice(ann, "mill-brook", { level: "hard" });
  await ann.press("#pass");
  // The bot's answer is held up in its own thread, so that no speed matters.
  await ann.inWorker(() => {
    const post = self.postMessage;
    const released = new Promise((release) => (self.release = release));
    let gate = Promise.resolve();
    self.held = new Promise((hold) => {
      self.postMessage = (answer) => {
        if (answer.includes('"practice":"')) {
          gate = released;
          hold();
        }
        gate.then(() => post.call(self, answer));
      };
    });
  });
  await ann.page.tap("#finish");
  await ann.inWorker(() => self.held);
  const view = await ann.page.getAttribute("#map > svg", "viewBox");
  await ann.page.tap("#zoom-in");
  await ann.page.waitForSelector(`#map > svg:not([viewBox="${view}"])`);
  await ann.page.tap("#tabs [data-pane=more]");
  assert.match(await ann.page.innerText("#players"), /The hard bot/);
  await ann.page.tap("#leave");
  await resume(ann, "Mill Brook");
  await ann.inWorker(() => self.release());
  await ann.seesBoard();
  assert.doesNotMatch(await ann.text("headline"), /6 AM/);
});

test("a browser that keeps nothing can practise, and is told so", async (t) => {
  const device = await Device.start(t, browser);
  await device.keepNothing();
  const bob = await device.open(site.address);
  await startPractice(bob, "mill-brook");
  assert.match(await bob.text("notice"), /can't keep the game/);
  await playRound(bob);
  assert.equal(await round(bob), 2);
});

test("a file opens as what it is, or is refused in plain words", async (t) => {
  const folder = new Folder(t).create();
  for (const side of ["austrian", "french"]) folder.send(side, "join\n");
  folder.run("export game.toml --as french -o french.toml");
  const bob = await visit(t, browser, site.address);
  const strays = [
    ["Dear Bob, how are you?", /can't be used/],
    ["", /can't be used/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), /can't be used/],
    ["From: ann@example.org\nContent-Type: text/plain\n\nHello", /no game file in it/],
    [Buffer.alloc((32 << 20) + 1, "#"), /too large/],
    [Buffer.alloc(32 << 20, "#"), /at most 16 MiB/],
  ];
  for (const [content, refusal] of strays) {
    await bob.pickFile("Open a file", content);
    assert.match(await bob.trouble(), refusal);
  }

  await bob.pickFile("Open a file", folder.read("game.toml"));
  await bob.seesReplay();
  assert.ok((await bob.page.locator(".bar").count()) > 0);
  assert.equal(await bob.page.locator(".bar[data-face]").count(), 0, "a referee's copy shows no face");
  await bob.page.tap("#leave");

  await bob.pickFile("Open a file", `\ufeff${folder.read("french.toml").replaceAll("\n", "\r\n")}`);
  await bob.tap("Only look at the board");
  await bob.seesBoard();
  assert.equal(await bob.page.locator(".bar[data-place='7'][data-face=inf2]").count(), 1);
  await bob.press("#leave");

  folder.send("austrian", "resign\n");
  folder.run("export game.toml --as french -o finished.toml");
  await bob.pickFile("Open a file", folder.read("finished.toml"));
  await bob.seesBoard();
  assert.match(await bob.text("headline"), /the French win/, "a finished game needs no key");
  await bob.command("Verify");
  assert.match(await bob.text("verdict"), /^VERIFIED/);
  await bob.tap("‹ Board");
  await bob.press("#afterwards .main");
  await bob.seesReplay();
});

test("Verify tells an honest game from a running, a damaged and a false one, and holds copies together", async (t) => {
  const folder = new Folder(t).create();
  for (const side of ["austrian", "french"]) folder.send(side, "join\n");
  folder.run("export game.toml --as french -o early.toml");
  const fork = folder.read("game.toml");
  folder.send("austrian", "pass\n");
  folder.run("export game.toml --as french -o late.toml");
  writeFileSync(folder.path("game.toml"), fork);
  folder.send("austrian", "move inf2 from 1 to 4\n");
  folder.run("export game.toml --as french -o rewritten.toml");

  const ann = await visit(t, browser, site.address);
  async function verdictOn(text) {
    await ann.tap("Verify");
    await ann.pickFile("Choose the game", text);
    return ann.text("verdict");
  }
  const cases = [
    [vector("refereed.toml"), /^VERIFIED/],
    [vector("swapped-face.toml"), /^DISHONEST\. Bob \(French\)/],
    [folder.read("late.toml").replaceAll("Ann Sample", "Eve Sample"), /^DAMAGED/],
  ];
  for (const [text, verdict] of cases) {
    assert.match(await verdictOn(text), verdict);
    await ann.tap("‹ Estafette");
  }
  assert.match(await verdictOn(folder.read("late.toml")), /^SOUND SO FAR/);
  const hold = (text) => ann.pickFile("Hold another copy against it", text);
  await hold(folder.read("early.toml"));
  assert.match(await ann.words(), /Both copies tell the same history/);
  await hold(folder.read("rewritten.toml"));
  assert.match(await ann.text("verdict"), /^DISHONEST\. The referee/);
  assert.doesNotMatch(await ann.words(), /same history/);
  await hold(vector("refereed.toml"));
  assert.match(await ann.trouble(), /two games/);
});
