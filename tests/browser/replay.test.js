// Replays in Chromium, opened as files.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Folder, ROOT, launch, open } from "./rig.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

function replay(t, folder, flags) {
  folder.run(`replay ${flags} -o replay.html`);
  return open(t, browser, pathToFileURL(folder.path("replay.html")).href);
}

/** Each block on the map, with its place and the face that shows. */
async function blocks(page) {
  const bars = await page.locator(".bar").evaluateAll((bars) => bars.map((bar) => ({ ...bar.dataset })));
  return bars
    .flatMap(({ label, place, face }) => label.split(" ").map((one) => `${one} ${place} ${face ?? null}`))
    .sort();
}

function expected(folder, flags) {
  const onMap = JSON.parse(folder.run(`view ${flags} --format json`)).blocks.filter(({ place }) => /^\d/.test(place));
  return onMap.map(({ label, place, face }) => `${label} ${place} ${face}`).sort();
}

test("a finished game steps by keys and buttons, in three views, with its morale and its audit", async (t) => {
  const folder = new Folder(t);
  copyFileSync(join(ROOT, "games/marengo/sample.toml"), folder.path("game.toml"));
  const page = await replay(t, folder, "game.toml");
  assert.ok(folder.read("replay.html").length < 2e6);
  assert.match(await page.innerText("#verdict"), /^VERIFIED/);
  assert.equal(await page.innerText("#headline"), "Before the battle");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.innerText("#headline"), "6 AM, Austrian turn");
  await page.click("#next");
  assert.equal(await page.innerText("#headline"), "6 AM, French turn");
  await page.click("#back");
  assert.match(await page.innerText("#report"), /Austrian/);

  await page.keyboard.press("End");
  assert.match(await page.innerText("#report"), /The game is over/);
  const { morale } = JSON.parse(folder.run("view game.toml --format json"));
  assert.equal(await page.innerText("#french"), String(morale.french));
  assert.equal(await page.locator("#morale polyline").count(), 2);
  const sides = ["austrian", "french"].map((side) => expected(folder, `game.toml --as ${side}`));
  const own = (side, letter) => side.filter((block) => block.startsWith(letter));
  assert.deepEqual(await blocks(page), [...own(sides[0], "A"), ...own(sides[1], "F")]);
  await page.keyboard.press("1");
  assert.deepEqual(await blocks(page), sides[0]);
  await page.getByRole("button", { name: "French view" }).click();
  assert.deepEqual(await blocks(page), sides[1]);
});

test("a running game shows what its holder knew at each step, and a message stays text", async (t) => {
  const folder = new Folder(t).create();
  const message = "</script><script>console.error(1)</script> @DATA@ <!--";
  for (const side of ["austrian", "french"]) folder.send(side, "join\nanywhere: doctrine steady\n");
  folder.send("austrian", `move 2 inf2 from 1 to 3\nsay ${message}\n`);
  folder.send("french", "move cav2 from 10 to 9\npause\n");
  const then = expected(folder, "game.toml --as french");
  folder.send("french", "pass\n");
  folder.send("austrian", "move 2 inf2 from 3 to 7\n");
  folder.run("export game.toml --as french -o bob.toml");
  const page = await replay(t, folder, "bob.toml");
  assert.deepEqual(await page.locator("#views button").allInnerTexts(), ["French view"]);
  assert.ok(await page.isHidden("#audit"));
  await page.keyboard.press("ArrowRight");
  assert.ok((await page.innerText("#report")).includes(message));
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await blocks(page), then);
  await page.keyboard.press("End");
  assert.deepEqual(await blocks(page), expected(folder, "bob.toml"));

  const fromReferee = await replay(t, folder, "game.toml");
  await fromReferee.keyboard.press("End");
  assert.deepEqual(await blocks(fromReferee), expected(folder, "game.toml --as public"));
});
