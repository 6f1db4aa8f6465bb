// Web exports in headless Chromium. The screenshots go to build/web/screenshots.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { countLevels, ROOT, sample, screenshot, Site } from "./site.js";

/* global game, log, audio */

const SHOWER = join(ROOT, "examples/shower");
const SWARM = join(ROOT, "examples/swarm");
const PROBE = join(import.meta.dirname, "probe");
const site = new Site();

before(async () => {
  await site.open();
  site.export(SHOWER, "shower");
  cpSync(PROBE, join(site.folder, "project"), { recursive: true });
  cpSync(
    join(ROOT, "examples/courtyard/assets/sounds/fire.ogg"),
    join(site.folder, "project/assets/fire.ogg"),
  );
  site.export("project", "probe");
});
after(() => site.close());

const until = (page, condition) => page.waitForFunction(condition, null, { polling: 20 });
const reaches = (page, state) => until(page, `game.state === "${state}"`);
const frameOf = (page) => page.frames()[1];
const statesOf = (page) =>
  page.evaluate(() => log.flatMap((report) => report.state ?? []).join(" "));
const fatalError = async (page) =>
  (await until(page, "log.find((report) => report.fatal)?.message")).jsonValue();

/** The probe's score counts its ticks. */
async function passTicks(page, count = 5) {
  const score = "(log.findLast((report) => report.type === 'score')?.score ?? 0)";
  await until(page, `${score} >= ${(await page.evaluate(score)) + count}`);
}

/** Also waits until the game has obeyed all earlier commands. */
async function take(page, kind, name) {
  const bytes = await page.evaluate(async (method) => (await game[method]()).toBase64(), kind);
  site.write(name, Buffer.from(bytes, "base64"));
}

async function fieldsOf(page) {
  await take(page, "save", "now.save");
  site.result(["run", "project", "--load", "now.save", "--ticks", 0, "--dump", "now.json"]);
  const { actors } = JSON.parse(readFileSync(join(site.folder, "now.json")));
  return actors.find(({ id }) => id === "probe").components.probe;
}

function setHidden(page, isHidden) {
  return frameOf(page).evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

test("a hidden frame loads, plays, ends, restarts and is disposed of, in that order", async (t) => {
  const page = await site.embed(
    t,
    "probe/",
    'game.frame.hidden = true; game.frame.style.display = "none"; game.setQuality("low")',
    {
      before:
        "window.frames_ = requestAnimationFrame; window.asked = []; requestAnimationFrame = (then) => asked.push(then)",
    },
  );
  await reaches(page, "armed");
  const progress = await page.evaluate(() => log.flatMap((report) => report.progress ?? []));
  assert.deepEqual(
    progress,
    progress.toSorted((a, b) => a - b),
  );
  assert.equal(progress.at(-1), 1);
  assert.equal(await page.evaluate(() => game.recording()), null);
  await frameOf(page).evaluate(
    "requestAnimationFrame = frames_; asked.forEach((then) => frames_(then))",
  );
  await page.evaluate('game.frame.style.display = "block"; game.start(7)');
  await passTicks(page);
  await page.keyboard.press("KeyQ");
  await reaches(page, "over");
  const [score, over] = await page.evaluate(() => log.slice(-3));
  assert.deepEqual(over, { type: "over", score: score.score, summary: "<b>Done</b>" });
  await take(page, "recording", "first.rec");
  assert.equal(
    site.result(["replay", "first.rec", "--project", "project", "--fair"]).score,
    over.score,
  );
  await page.evaluate(() => game.start());
  await until(page, "log.some((report) => report.score === null) && game.state === 'playing'");
  await frameOf(page).evaluate(() => (parent.canvas = document.querySelector("canvas")));
  assert.equal(await page.evaluate(() => game.dispose()), true);
  assert.deepEqual(await page.evaluate(() => log.filter(({ type }) => type === "error")), []);
  assert.equal(await statesOf(page), "loading armed playing over armed playing disposed");
  assert.deepEqual(await page.evaluate("[canvas.width, canvas.height, frames.length]"), [1, 1, 0]);
  assert.deepEqual(page.complaints, []);
});

test("each reason for a pause holds by itself, and releases what was held", async (t) => {
  const page = await site.embed(t, "probe/", "game.start()");
  await passTicks(page);
  await page.keyboard.down("Space");
  await passTicks(page);
  const send = (type) => frameOf(page).evaluate((name) => dispatchEvent(new Event(name)), type);
  const reasons = [
    [() => page.evaluate(() => game.pause()), () => page.evaluate(() => game.resume())],
    [() => setHidden(page, true), () => setHidden(page, false)],
    [() => send("pagehide"), () => send("pageshow")],
    [() => page.click("input"), () => frameOf(page).click("canvas")],
  ];
  for (const [first, second] of [
    [1, 0],
    [2, 1],
    [3, 2],
    [0, 3],
  ]) {
    await reasons[first][0]();
    await reasons[second][0]();
    const { ticks } = await fieldsOf(page);
    await reasons[second][1]();
    await page.waitForTimeout(100);
    assert.equal((await fieldsOf(page)).ticks, ticks);
    assert.equal(await page.evaluate("game.state"), "paused");
    await reasons[first][1]();
    await passTicks(page);
    assert.equal((await fieldsOf(page)).is_held, false);
  }
  assert.equal(await statesOf(page), `loading armed playing${" paused playing".repeat(4)}`);
});

test("keys, the mouse, a gamepad and fingers reach the game", async (t) => {
  const before = "window.pad = { buttons: [], axes: [] }; navigator.getGamepads = () => [pad]";
  const page = await site.embed(t, "probe/", "game.start()", { before, hasTouch: true });
  const check = async (expected) => {
    await passTicks(page);
    const fields = await fieldsOf(page);
    assert.deepEqual(fields, { ...fields, ...expected });
  };
  await passTicks(page);
  const box = await page.locator("iframe").boundingBox();
  await page.keyboard.press("Space");
  await check({ presses: 1 });
  await page.mouse.click(box.x + 200, box.y + 60);
  await check({ presses: 2 });
  await frameOf(page).evaluate("pad.buttons = [{ pressed: true }]; pad.axes = [0, -1]");
  await check({ presses: 3, up: 1 });
  await frameOf(page).evaluate("pad.buttons = pad.axes = []");
  await check({ up: 0 });
  await page.touchscreen.tap(box.x + 200, box.y + 60);
  await check({ presses: 4 });
  await frameOf(page).getByText("A").tap();
  await check({ presses: 5 });
  const stick = await frameOf(page).locator(".stick").boundingBox();
  const fingers = await page.context().newCDPSession(page);
  const touchPoints = [{ x: stick.x + stick.width / 2, y: stick.y + stick.height - 1 }];
  await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await passTicks(page);
  assert.ok((await fieldsOf(page)).up < -0.9);
  await screenshot(page, "touch");
});

test("shared sound stops at a mute and a pause, and outlasts the game", async (t) => {
  const listen = `window.ear = audio.createAnalyser(); game.frame.repriseAudio.channel.connect(ear);
    window.level = () => { const all = new Float32Array(2048); ear.getFloatTimeDomainData(all); return Math.max(...all); }`;
  const page = await site.embed(t, "probe/", listen, {
    with: "{ audio: (window.audio = new AudioContext()) }",
  });
  await reaches(page, "armed");
  await page.click("input");
  for (const [command, isHeard] of [
    ["start()", true],
    ["mute(true)", false],
    ["mute(false)", true],
    ["pause()", false],
    ["resume()", true],
    ["frame.contentWindow.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyQ' }))", true],
    ["pause()", false],
    ["start()", true],
    ["dispose()", false],
  ]) {
    await page.evaluate(`game.${command}`);
    if (command.includes("KeyQ")) await reaches(page, "over");
    await until(page, isHeard ? "level() > 0.01" : "level() === 0");
  }
  assert.equal(await page.evaluate(() => audio.state), "running");
});

test("a context of the game's own is closed before the acknowledgement", async (t) => {
  const before =
    "AudioContext = class extends AudioContext { constructor() { super(); parent.audio = this; } }";
  const page = await site.embed(
    t,
    "probe/",
    'game.on("state", () => (window.last = window.audio?.state))',
    { before },
  );
  await reaches(page, "armed");
  assert.equal(await page.evaluate(() => game.dispose()), true);
  assert.equal(await page.evaluate("last"), "closed");
});

test("a lost graphics context pauses, and is fatal after a second or while loading", async (t) => {
  const grab =
    'window.loser ??= document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context")';
  const page = await site.embed(t, "shower/", "game.start()");
  await reaches(page, "playing");
  await frameOf(page).evaluate(
    `${grab}; addEventListener("webglcontextlost", () => setTimeout(() => loser.restoreContext()), { once: true, capture: true }); loser.loseContext()`,
  );
  await until(page, 'log.filter((report) => report.state === "playing").length === 2');
  await page.waitForTimeout(300);
  assert.ok((await countLevels(page, "regained")) > 60);
  await frameOf(page).evaluate("loser.loseContext()");
  assert.match(await fatalError(page), /did not come back/);
  assert.equal(await page.evaluate(() => game.dispose()), true);

  const before = `const usual = WebGL2RenderingContext.prototype.linkProgram;
    WebGL2RenderingContext.prototype.linkProgram = function (program) { usual.call(this, program); this.getExtension("WEBGL_lose_context")?.loseContext(); }`;
  assert.match(
    await fatalError(await site.embed(t, "shower/", "", { before })),
    /lost while the game was loading/,
  );
});

test("a failed load says why, and a dispose ends a load that hangs", async (t) => {
  const pack = "/shower/data/catalog";
  for (const [path, fault, reason] of [
    [pack, null, /status 404/],
    [pack, (bytes) => bytes.subarray(1), /should have/],
    [pack, (bytes) => bytes.fill(7), /could not be loaded\n.* error RP/],
    ["/shower/engine.wasm", (bytes) => bytes.fill(7), /WebAssembly/],
    ["/shower/index.html", null, /there is no game at/],
  ]) {
    site.faults = new Map([[path, fault]]);
    const page = await site.embed(t, "shower/", "game.start()", { with: "{ patience: 2000 }" });
    assert.match(await fatalError(page), reason);
    assert.equal(await page.evaluate(() => game.dispose()), !path.endsWith(".html"));
    assert.doesNotMatch(await statesOf(page), /armed/);
  }
  site.faults = new Map([[pack, () => new Promise(() => {})]]);
  const page = await site.embed(t, "shower/");
  await until(page, "log.some((report) => report.title)");
  assert.equal(await page.evaluate(() => game.dispose()), true);
});

test("from another site, a game plays, tells of a fault, and stops at a rigid body", async (t) => {
  const page = await site.embed(
    t,
    `${site.address.replace("127.0.0.1", "localhost")}/probe/`,
    "game.start()",
  );
  await passTicks(page, 125);
  await page.keyboard.press("KeyF");
  await until(page, 'log.some(({ message, fatal }) => message?.includes("Oops") && !fatal)');
  await page.evaluate(() => game.restart());
  await until(page, "log.some(({ score }) => score === null)");
  await passTicks(page, 125);
  await page.keyboard.press("KeyB");
  assert.match(await fatalError(page), /RP0607/);
  assert.equal(await page.evaluate(() => game.dispose()), true);
});

test("a blur after an early start holds, and a frame that is moved is an error", async (t) => {
  let letThrough;
  const gate = new Promise((resolve) => (letThrough = resolve));
  site.faults.set("/probe/data/catalog", (bytes) => gate.then(() => bytes));
  const page = await site.embed(t, "probe/");
  await until(page, "log.some((report) => report.title)");
  await page.evaluate(() => game.start());
  await page.click("input");
  letThrough();
  await reaches(page, "paused");
  await page.evaluate(() => document.body.prepend(game.frame));
  assert.match(await fatalError(page), /another page/);
  assert.equal(await page.evaluate(() => game.recording()), null);
});

test("the feed shows cards, shows texts as text, and hears only its own frames", async (t) => {
  site.write("shower/shell/games.json", '["../", "../../probe/", "../../nothing/"]');
  const page = await site.page(t, "shower/shell/");
  const [first, second, third] = [0, 1, 2].map((index) => page.locator("section").nth(index));
  await first.getByRole("button", { name: "Play" }).waitFor();
  await page.evaluate(() => postMessage({ type: "state", state: "over" }));
  await screenshot(page, "feed-armed");
  assert.equal(await page.locator("iframe").count(), 2);
  await first.getByRole("button", { name: "Play" }).click();
  await page.getByRole("button", { name: "Pause" }).click();
  await first.getByText("Paused").waitFor();
  await screenshot(page, "feed-paused");
  await first.getByRole("button", { name: "Resume" }).click();
  await first.getByText("Three gems lost").waitFor();
  await page.waitForTimeout(300);
  assert.ok((await countLevels(page, "feed-over")) > 60);
  const download = page.waitForEvent("download");
  await first.getByText("Download the recording").click();
  const { score } = site.result([
    "replay",
    await (await download).path(),
    "--project",
    SHOWER,
    "--fair",
  ]);
  assert.equal(`${score}`, await first.locator(".score").textContent());
  await page.getByLabel("Next game").click();
  await second.getByRole("heading", { name: '<img src="x">' }).waitFor();
  await second.getByRole("button", { name: "Play" }).click();
  await page.locator('section[data-state="playing"]').waitFor();
  await page.keyboard.press("KeyQ");
  await second.getByText("<b>Done</b>").waitFor();
  assert.equal(await page.locator("img, b").count(), 0);
  await page.getByLabel("Next game").click();
  await third.getByText("there is no game at").waitFor();
  await screenshot(page, "feed-failed");
  assert.equal(await first.locator("iframe").count(), 0);
});

test("alone, a game draws its own cards and keeps the player's settings", async (t) => {
  const other = await site.embed(t, "probe/"); // It never plays, and must undo nothing.
  await reaches(other, "armed");
  const page = await site.page(t, "probe/", { beside: other });
  const play = async () => {
    await page.locator('[data-state="armed"]').waitFor();
    await page.waitForTimeout(200);
    await screenshot(page, "alone-armed");
    await page.keyboard.press("Enter");
    await page.locator('[data-state="playing"]').waitFor();
  };
  const volume = async () =>
    (await page.waitForEvent("console", (said) => said.text().startsWith("volume"))).text();
  assert.equal((await Promise.all([volume(), play()]))[0], "volume\t1.0");
  assert.equal(await page.title(), '<img src="x">');
  await page.keyboard.press("Escape");
  await page.locator('[data-state="paused"]').waitFor();
  await page.waitForEvent("console", (said) => said.text() === "quieter");
  await page.evaluate(() => dispatchEvent(new Event("pagehide")));
  await other.evaluate(() => game.dispose());
  await page.reload();
  assert.equal((await Promise.all([volume(), play()]))[0], "volume\t0.5");
  assert.deepEqual(page.complaints, []);
});

test("swarm, which is C, replays on the desktop, and saves go both ways", async (t) => {
  site.export(SWARM, "swarm");
  const page = await site.embed(t, "swarm/", 'game.setQuality("low"); game.start(5)');
  await reaches(page, "playing");
  const ticks = async () => (
    await take(page, "recording", "swarm.rec"),
    site.result(["replay", "swarm.rec", "--project", SWARM, "--fair"]).tick
  );
  for (let turn = 0; turn < 4 || (await ticks()) < 120; turn++) {
    await page.keyboard.press(`Key${"WASD"[turn % 4]}`, { delay: 800 });
  }
  await page.evaluate(() => game.pause());
  await take(page, "recording", "swarm.rec");
  await take(page, "save", "web.save");
  assert.ok((await countLevels(page, "swarm")) > 60);
  assert.deepEqual(page.complaints, []);
  const { hash } = site.result(["replay", "swarm.rec", "--project", SWARM, "--fair"]);
  assert.equal(site.result(["run", SWARM, "--load", "web.save", "--ticks", 0]).hash, hash);

  const later = site.result([
    "run",
    SWARM,
    "--load",
    "web.save",
    "--ticks",
    20,
    "--save",
    "desktop.save",
  ]);
  const bytes = readFileSync(join(site.folder, "desktop.save")).toString("base64");
  const other = await site.embed(t, "swarm/", "game.start(); game.pause()", {
    with: `{ save: Uint8Array.fromBase64("${bytes}") }`,
  });
  await reaches(other, "paused");
  await take(other, "save", "back.save");
  assert.equal(site.result(["run", SWARM, "--load", "back.save", "--ticks", 0]).hash, later.hash);
});

test("models, skins, lights, scenery and flats look as they do on the desktop", async (t) => {
  cpSync(join(import.meta.dirname, "gallery"), join(site.folder, "art"), { recursive: true });
  cpSync(join(ROOT, "examples/courtyard/assets"), join(site.folder, "art/assets"), {
    recursive: true,
  });
  cpSync(join(ROOT, "docs/images/hopper.png"), join(site.folder, "art/assets/poster.png"));
  for (const quality of ["low", "ultra"]) {
    site.write("art/configs/render.json", JSON.stringify({ preset: quality, adaptive: false }));
    site.export("art", "gallery");
    site.result(["run", "art", "--ticks", 1, "--screenshot", "desktop.png"]);
    const page = await site.embed(t, "gallery/");
    await reaches(page, "armed");
    const ours = await sample(page, await screenshot(page.locator("iframe"), `gallery-${quality}`));
    const theirs = await sample(page, readFileSync(join(site.folder, "desktop.png")));
    assert.deepEqual(page.complaints, []);
    assert.ok(Math.max(...ours.map((level, at) => Math.abs(level - theirs[at]))) < 24);
    await page.close();
  }
});

test("a game whose code makes a body is refused", () => {
  site.write("heavy/scenes/main.json", '{"kind": "reprise.scene", "version": 1, "actors": []}');
  site.write(
    "heavy/scripts/level.lua",
    "return { game = true, start = function(_, cx) cx:spawn { components = { physics = {} } } end }",
  );
  const { stderr } = site.reprise(["export", "heavy", "--target", "web", "--out", "refused"], 2);
  assert.match(stderr, /RP0607: once the game runs, .* "physics"/);
  assert.ok(!existsSync(join(site.folder, "refused")));
});
