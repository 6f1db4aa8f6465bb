// Exported games on a server of our own, and a headless Chromium to open them in.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import process from "node:process";

import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
const REPRISE = process.env.REPRISE ?? join(ROOT, "build/reprise");
const SCREENSHOTS = join(ROOT, "build/web/screenshots");
// The least that any server sends. Not even the engine gets its proper type.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export class Site {
  folder = mkdtempSync(join(tmpdir(), "reprise web $x %s "));
  /** By path: what to do to a file's bytes before they are sent. Null makes it missing. */
  faults = new Map();

  async open() {
    this.server = createServer(async (request, response) => {
      const path = decodeURIComponent(new URL(request.url, "http://x").pathname).replace(
        /\/$/,
        "/index.html",
      );
      try {
        const bytes = readFileSync(join(this.folder, path));
        const sent = await (this.faults.has(path) ? this.faults.get(path)(bytes) : bytes);
        response.writeHead(200, {
          "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
        });
        response.end(sent);
      } catch {
        response.writeHead(404).end("Not found");
      }
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.server.address().port}`;
    this.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });
    this.write(
      "blank.html",
      "<!doctype html><link rel='icon' href='data:,'><body style='margin: 0'><input>",
    );
  }

  async close() {
    await this.browser?.close();
    this.server?.close().closeAllConnections();
    rmSync(this.folder, { recursive: true });
  }

  write(name, contents) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), contents);
  }

  /** Runs the reprise program, which must end with this status. */
  reprise(words, status = 0) {
    const done = spawnSync(REPRISE, words.map(String), { cwd: this.folder, encoding: "utf8" });
    if (done.status !== status)
      throw new Error(`status ${done.status}: ${done.stdout}${done.stderr}`);
    return done;
  }

  result(words) {
    return JSON.parse(
      this.reprise([...words, "--headless", "--json"])
        .stdout.trim()
        .split("\n")
        .at(-1),
    );
  }

  export(project, name) {
    this.reprise(["export", project, "--target", "web", "--out", name]);
  }

  /** Its `complaints` are what the console had to say of errors and of WebGL. */
  async page(t, path, options = {}) {
    const context =
      options.beside?.context() ??
      (await this.browser.newContext({
        viewport: { width: 640, height: 400 },
        ...options,
      }));
    t.after(() => (this.faults.clear(), context.close()));
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    page.complaints = [];
    page.on("pageerror", (error) => page.complaints.push(`${error}`));
    page.on("console", (said) => {
      if (said.type() === "error" || /GL_INVALID|INVALID_/.test(said.text()))
        page.complaints.push(said.text());
    });
    if (options.before) await page.addInitScript(options.before);
    await page.goto(`${this.address}/${path}`);
    return page;
  }

  /** A page with the globals `game`, and `log` of all that it has said. `then` runs at once. */
  async embed(t, name, then = "", options = {}) {
    const page = await this.page(t, "blank.html", options);
    await page.evaluate(`import("/shower/shell/embed.js").then(({ EmbeddedGame }) => {
      window.game = new EmbeddedGame(document.body, ${JSON.stringify(name)}, ${options.with ?? "{}"});
      game.frame.style = "width: 480px; height: 270px; display: block; border: 0";
      window.log = [];
      for (const type of ["about", "progress", "state", "score", "over", "error"]) game.on(type, (report) => log.push(report));
      ${then};
    })`);
    return page;
  }
}

export function screenshot(page, name) {
  return page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
}

/** The red, green, blue and alpha of each of 32 by 32 parts of a picture. */
export function sample(page, png) {
  return page.evaluate(async (encoded) => {
    const file = new Blob([Uint8Array.fromBase64(encoded)]);
    const image = await createImageBitmap(file, {
      resizeWidth: 32,
      resizeHeight: 32,
      resizeQuality: "high",
    });
    const pen = new OffscreenCanvas(32, 32).getContext("2d");
    pen.drawImage(image, 0, 0);
    return [...pen.getImageData(0, 0, 32, 32).data];
  }, png.toString("base64"));
}

/** How many different levels the page's picture has. A blank one has a few. */
export async function countLevels(page, name) {
  return new Set(await sample(page, await screenshot(page, name))).size;
}
