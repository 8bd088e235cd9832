// From the button in a club's mail to the mail that answers it, on a phone.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Club } from "./mail-rig.js";
import { Device, FROM_DISK, Visitor, servePage, visit } from "./page-rig.js";
import { ROOT, launch } from "./rig.js";

const SIDES = ["austrian", "french"];
const MARKUP = "<img src=x onerror=console.error(1)>";
let browser;
let site;
/** Ann's mails of one game at Mill Brook, at 6 AM and at 7 AM. */
let earlier;
let later;

before(async () => {
  [browser, site] = await Promise.all([launch(), servePage()]);
  const endings = [];
  try {
    const club = await Club.start({ after: (ending) => endings.push(ending) }, site.address);
    await club.begin("--scenario mill-brook", '"Ann <i>&amp; Sample"');
    earlier = await club.latest("austrian");
    await club.reply("austrian", "pass");
    await club.reply("french", `move cav2 from 10 to 9\nsay ${MARKUP}`);
    later = await club.latest("austrian");
  } finally {
    for (const ending of endings) await ending();
  }
});
after(() => Promise.all([browser.close(), site.close()]));

async function pass(player) {
  await player.press("#pass");
}

/** Where a road leads there too, the board asks which is meant. */
async function sendTo(player, place) {
  await player.place(place);
  if (await player.page.isVisible("#menu")) await player.press("#menu [data-line^=move]");
}

async function move(player, face, from, to) {
  await player.block(face, from);
  await sendTo(player, to);
}

async function enter(player, face, to) {
  await player.press(`#ready .chip:has-text("${face}")`);
  await player.place(to);
}

/**
 * Each step is a side, the headline that its link must show, the taps, and the orders that its mail must then have.
 * Gives Ann's tab.
 */
async function playThrough(t, club, steps) {
  const tabs = {};
  let polled = "the invitations";
  for (const [side, headline, taps, orders] of steps) {
    const { link, text } = await club.latest(side);
    assert.ok(link?.length <= 1000, `after ${polled}, this has no fit link: ${text}`);
    await tabs[side]?.follow(link);
    const player = (tabs[side] ??= await visit(t, browser, link));
    await player.seesBoard();
    assert.match(await player.text("headline"), headline);
    await taps(player);
    const mail = await player.send();
    assert.equal(mail.to, "judge@game.test");
    const [, sent] = mail.body.match(/^orders\r\n([^]*)\r\nend\r\n\r\nReply code \S+\r\nBookmark \S+\r\n$/);
    assert.match(sent.replaceAll("\r\n", "; "), orders);
    polled = await club.post(side, mail);
  }
  return tabs.austrian;
}

const JOINS = [
  [
    "austrian",
    /You are invited/,
    (ann) => ann.choose("anywhere: doctrine stubborn"),
    /^join; anywhere: doctrine stubborn$/,
  ],
  ["french", /You are invited/, (bob) => bob.choose("anywhere: ask me"), /^join(; anywhere: ask me)?$/],
];
const BLOCK = ["french", /whether to block/, (bob) => bob.press("#answers [data-line^=block]"), /^block with \w+$/];

function passing(side, hour) {
  return [side, new RegExp(`your turn: ${hour}`), pass, /^pass$/];
}

test("a whole game of Mill Brook is tapped out and mailed, and verifies", async (t) => {
  const club = await Club.start(t, site.address);
  club.invite();
  async function deploy(ann) {
    await move(ann, "inf2", 1, 4);
    await enter(ann, "inf3", 3);
  }
  async function attack(ann) {
    await move(ann, "inf3", 3, 7);
    await ann.choose("if blocked: advance");
  }
  const ann = await playThrough(t, club, [
    ...JOINS,
    ["austrian", /6 AM/, deploy, /^move inf2 from 1 to 4; enter inf3 to 1 to 3$/],
    ["french", /6 AM/, (bob) => move(bob, "inf2", 8, "8/4"), /^move inf2 from 8 to 8\/4$/],
    ["austrian", /7 AM/, attack, /^move inf3 from 3 to 7; if blocked: advance$/],
    BLOCK,
    passing("french", "7 AM"),
    ["austrian", /8 AM/, (ann) => move(ann, "inf3", "3/7", 7), /^assault from 3\/7 with inf3 led by inf3$/],
    ["french", /who leads/, (bob) => bob.choose("lead with inf2"), /^lead with inf2$/],
    passing("french", "8 AM"),
    ...["9 AM", "10 AM"].flatMap((hour) => SIDES.map((side) => passing(side, hour))),
  ]);

  // The assault made 3 - 1 - 2 = 0, so it failed, and cost each side 1 (7.5, 7.6).
  const last = await club.latest("austrian");
  assert.equal(last.link, undefined);
  writeFileSync(club.path("copy.toml"), last.game);
  assert.match(club.run("verify copy.toml --against club/games/game.toml"), /VERIFIED/);
  await ann.press("#leave");
  await ann.pickFile("Open a file", last.raw, "last.eml");
  await ann.seesBoard();
  assert.match(await ann.text("headline"), /the French win/);
  assert.match(await ann.text("score"), /Austrian 5, French 3/);
  await ann.command("Verify");
  assert.match(await ann.text("verdict"), /^VERIFIED/);
});

test("four rounds of Marengo are tapped out and mailed, whatever the deal", async (t) => {
  const club = await Club.start(t, site.address);
  club.invite("--scenario marengo");
  async function deploy(ann) {
    await enter(ann, "inf3", 4);
    await enter(ann, "cav2", 4);
  }
  async function barTheWay(bob) {
    await bob.click(".bar.own[data-place='2']");
    await sendTo(bob, "2/4");
  }
  async function attack(ann) {
    await move(ann, "inf3", 4, 12);
    await ann.choose("if blocked: advance");
  }
  const ann = await playThrough(t, club, [
    ...JOINS,
    ["austrian", /6 AM/, deploy, /^enter inf3 to 3 to 4; enter cav2 to 3 to 4$/],
    ["french", /6 AM/, barTheWay, /^move \w+ from 2 to 2\/4$/],
    ["austrian", /7 AM/, attack, /^move inf3 from 4 to 12; if blocked: advance$/],
    BLOCK,
    passing("french", "7 AM"),
    ["austrian", /8 AM/, (ann) => move(ann, "cav2", 4, 5), /^move cav2 from 4 to 5$/],
    passing("french", "8 AM"),
    ["austrian", /9 AM/, (ann) => enter(ann, "art1", 4), /^enter art1 to 3 to 4$/],
    passing("french", "9 AM"),
  ]);

  const last = await club.latest("austrian");
  await ann.follow(last.link);
  assert.match(await ann.text("headline"), /your turn: 10 AM/);
  assert.equal(await ann.page.locator(".bar[data-place='4/12'][data-face=inf3]").count(), 1);
  writeFileSync(club.path("copy.toml"), last.game);
  const soundSoFar = { status: 3, stdout: /SOUND SO FAR/ };
  assert.throws(() => club.run("verify copy.toml --against club/games/game.toml"), soundSoFar);
  await ann.press("#leave");
  await ann.tap("Verify");
  await ann.pickFile("Choose the game", last.game);
  assert.match(await ann.text("verdict"), /^SOUND SO FAR/);
});

test("the page asks for nothing but itself, and its policy forbids a request, in the worker too", async (t) => {
  const own = await servePage();
  t.after(own.close);
  const device = await Device.start(t, browser);
  const ann = await device.open(later.link.replace(site.address, own.address));
  await move(ann, "inf2", 1, 4);
  await ann.send();
  assert.deepEqual(device.errors, []);

  const isRefused = (address) =>
    fetch(address, { mode: "no-cors" }).then(
      () => false,
      () => true,
    );
  assert.ok(await ann.page.evaluate(isRefused, own.address));
  assert.ok(await ann.inWorker(isRefused, own.address));
  const showImage = (src) => new Promise((onerror) => Object.assign(new Image(), { onerror, src })).then(() => {});
  await ann.page.evaluate(showImage, `${own.address}image`);
  assert.deepEqual(own.asked, ["/"]);
  await device.context.close();
  assert.match(device.errors.splice(0).join(), /Content Security Policy/);
});

test("from a disk it shows the enemy's last turn, keeps markup as text, and writes the mail", async (t) => {
  const ann = await visit(t, browser, later.link.replace(site.address, FROM_DISK));
  assert.equal(ann.page.url(), FROM_DISK);
  assert.match(await ann.text("players"), /Ann <i>&amp; Sample/);
  const report = await ann.text("report");
  assert.match(report, /The French moved 1 hidden block from Brookton \(10\) to Church Hill \(9\)/);
  assert.ok(report.includes(MARKUP));
  await move(ann, "inf2", 1, 4);
  await ann.command("Write to your opponent");
  await ann.page.fill("#message", "<b>100%</b> &body=é?");
  await ann.press("#yes");
  assert.match((await ann.send()).body, /^orders\r\nmove inf2 from 1 to 4\r\nsay "<b>100%<\/b> &body=é\?"\r\nend/);
  assert.equal(await ann.page.locator("img, #players i").count(), 0);
});

test("the fragment leaves the address, and a second link, a reload and Back lead where they should", async (t) => {
  const { context } = await Device.start(t, browser);
  const ann = new Visitor(await context.newPage(), true);
  await ann.page.goto(earlier.link);
  await ann.seesBoard();
  assert.equal(ann.page.url(), site.address);
  await ann.page.goBack();
  await ann.sees("Estafette");
  await ann.tap("Practice");
  await ann.tap("‹ Estafette");
  await ann.page.evaluate(() => history.back());
  await ann.page.waitForURL("about:blank");

  // The second comes while the first is still being opened.
  await ann.page.goto(earlier.link);
  await ann.page.goto(later.link);
  await ann.page.locator("#headline", { hasText: "7 AM" }).waitFor();
  assert.equal(ann.page.url(), site.address);
  await ann.page.reload();
  await ann.seesBoard();
  assert.match(await ann.text("headline"), /7 AM/);
  await ann.command("Sign my orders");
  await ann.sees("Sign my orders");
  await ann.page.goBack();
  await ann.seesBoard();
  assert.match(await ann.text("headline"), /7 AM/);
});

test("a cut link, a newer format and a trap each get plain words and a way on", async (t) => {
  const ann = await visit(t, browser, later.link.slice(0, -40));
  await ann.sees("This link doesn't open");
  assert.match(await ann.words(), /cut short.*answer the mail in words/);
  await ann.follow(later.link.replace(/#\d+\./, "#999."));
  assert.match(await ann.words(), /newer Estafette.*Reload the page/);
  await ann.breakEngine();
  await ann.follow(later.link);
  assert.match(await ann.words(), /can't use this/);
  await ann.pickFile("Open the game file", later.game);
  await ann.seesBoard();

  await ann.follow(later.link.replace(/#.{60}/, "$&%0D%0A%3E%20"));
  await move(ann, "inf2", 1, 4);
  await ann.breakEngine();
  await ann.block("cav2", 1);
  await ann.sees("The board has stopped");
  await ann.tap("Open it again");
  await ann.seesBoard();
  assert.match((await ann.send()).body, /^orders\r\nmove inf2 from 1 to 4\r\nend/);
});

test("a draft outlasts its tab, and an old link harms it in no tab", async (t) => {
  const device = await Device.start(t, browser);
  const old = await device.open(earlier.link);
  const fresh = await device.open(later.link);
  await move(fresh, "inf2", 1, 4);
  await old.page.bringToFront();
  await old.page.reload();
  await old.seesBoard();
  assert.equal(await old.text("notice"), "", "the game has not moved on from the newer link");
  await fresh.page.bringToFront();
  await move(fresh, "cav2", 1, 2);
  await fresh.page.close();
  await move(old, "inf2", 1, 2);
  await old.page.close();

  const again = await device.open(later.link);
  assert.deepEqual(await again.orders(), ["move inf2 from 1 to 4", "move cav2 from 1 to 2"]);
});

test("a browser that keeps nothing plays from a link, and says that the draft won't last", async (t) => {
  const device = await Device.start(t, browser);
  await device.keepNothing();
  const ann = await device.open(later.link);
  await move(ann, "inf2", 1, 4);
  assert.match(await ann.text("notice"), /will be gone if you close this page/);
  assert.match((await ann.send()).body, /^orders\r\nmove inf2 from 1 to 4\r\nend/);
});

test("a club's own map is asked for once, a long mail is copied, and a saved mail can be answered", async (t) => {
  const club = await Club.start(t, site.address);
  const builtIn = readFileSync(join(ROOT, "games/mill-brook/scenario.toml"), "utf8");
  writeFileSync(club.path("own.toml"), builtIn.replace('name = "Turnpike"', 'name = "Toll Gate"'));
  await club.begin("--scenario own.toml");
  const first = await club.latest("austrian");
  const device = await Device.start(t, browser);
  const ann = await device.open(first.link);
  await ann.sees("The page needs this battle's map");
  await ann.pickFile("Choose the game file", later.game);
  assert.match(await ann.trouble(), /another battle/);
  await ann.pickFile("Choose the game file", first.game);
  await ann.seesBoard();
  assert.match(await ann.page.textContent("#map"), /Toll Gate/i);

  const greeting = "éé ".repeat(130).trim();
  await ann.type(`pass\nsay ${greeting}\n`);
  await ann.finish();
  assert.match(await ann.text("mail"), /too long[^]*judge@game\.test/);
  assert.deepEqual(await ann.page.evaluate(() => window.mailtos), []);
  await ann.page.tap("#copy-mail");
  await ann.page.locator("#copy-mail", { hasText: "Copied" }).waitFor();
  const body = await ann.page.evaluate(() => navigator.clipboard.readText());
  await club.post("austrian", { to: "judge@game.test", subject: "My turn", body });

  const bob = await visit(t, browser, site.address);
  await bob.pickFile("Open a file", (await club.latest("french")).raw, "turn.eml");
  await bob.seesBoard();
  assert.ok((await bob.text("report")).includes(greeting));
  await move(bob, "cav2", 10, 9);
  await club.post("french", await bob.send());

  const next = await device.open((await club.latest("austrian")).link);
  assert.match(await next.text("headline"), /7 AM/);
});
