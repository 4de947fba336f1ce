// Serves the built site from a subfolder of localhost, and drives it in Chromium, which draws in software at a few frames
// a second. So every wait is for frames or for a state, and never for a time.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
export const SITE = join(ROOT, "build-web/site");
/** In milliseconds. */
const PATIENCE = Number(process.env.WHORL_PATIENCE ?? 180_000);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Starts the server and the browser. `pages` holds other HTML to serve, by its path. */
export async function start(pages = {}) {
  const server = createServer((request, response) => {
    const name = request.url.replace(/^\/some\/folder\//, "") || "index.html";
    try {
      const body = pages[request.url] ?? readFileSync(join(SITE, name));
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run", "--enable-unsafe-swiftshader",
      // A microphone that beeps, in place of any real one.
      "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", "--mute-audio"],
  });
  const folder = mkdtempSync(join(tmpdir(), "whorl-page-"));
  return {
    origin,
    address: `${origin}/some/folder/`,
    browser,
    folder,
    /** Runs the desktop's program in the folder, and returns what it prints. */
    desktop: (...words) =>
      execFileSync(process.env.WHORL_PROGRAM ?? join(ROOT, "build/whorl"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" }),
    async stop() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** One tab, with storage of its own. `faults` gathers its errors, WebGL's warnings, and requests to other hosts. */
export class Visit {
  faults = [];

  static async begin(site, options = {}) {
    const visit = new Visit();
    visit.site = site;
    visit.context = await site.browser.newContext({
      viewport: { width: 720, height: 405 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    visit.context.setDefaultTimeout(PATIENCE);
    visit.page = visit.frame = await visit.context.newPage();
    visit.page.on("pageerror", (error) => visit.faults.push(error.stack ?? String(error)));
    visit.page.on("console", (line) => {
      if (line.type() === "error" || /INVALID_|GL ERROR/.test(line.text())) visit.faults.push(line.text());
    });
    await visit.context.route(
      (url) => url.origin !== site.origin && url.protocol !== "blob:",
      (route) => {
        visit.faults.push(`a request to ${route.request().url()}`);
        return route.abort();
      },
    );
    return visit;
  }

  async open(link = "") {
    await this.page.goto("about:blank");
    await this.page.goto(link.startsWith("http") ? link : this.site.address + link);
    await this.started();
  }

  async started() {
    await this.frame.waitForFunction(() => window.whorl || document.getElementById("progress")?.hidden);
    const words = await this.frame.textContent("#words");
    if (words) throw new Error(words);
    await this.settle();
  }

  status() {
    return this.frame.evaluate(() => whorl.status());
  }

  frames(count = 1) {
    return this.frame.evaluate(async (left) => {
      for (; left >= 0; left--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Returns the status once it is as wanted. */
  async until(wanted) {
    for (const end = Date.now() + PATIENCE; ; await this.frames(0)) {
      const status = await this.status();
      if (wanted(status)) return status;
      if (Date.now() > end) throw new Error(`Never ${wanted}: ${JSON.stringify({ ...status, controls: undefined })} ${this.faults}`);
    }
  }

  async settle() {
    await this.frames(2);
    return this.until((status) => !status.busy);
  }

  /** The first control with this label, or else whose label starts so. */
  async control(label) {
    const { controls } = await this.status();
    const found = controls.find((one) => one.label === label) ?? controls.find((one) => one.label.startsWith(label));
    if (!found) throw new Error(`No control is called ${label}, among: ${controls.map((one) => one.label).join(", ")}`);
    return found;
  }

  async click(label) {
    const { x, y } = await this.control(label);
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.click(x, y);
    await this.frames(3);
  }

  async press(keys) {
    await this.page.keyboard.press(keys);
    await this.frames();
  }

  async drag(places) {
    await this.page.mouse.move(...places[0]);
    await this.page.mouse.down();
    for (const place of places) {
      await this.page.mouse.move(...place);
      await this.frames(0);
    }
    await this.page.mouse.up();
    await this.frames();
  }

  /** Each step has the place of every finger. They are lifted at the end. */
  async touch(steps) {
    const protocol = await this.context.newCDPSession(this.page);
    for (const [step, fingers] of [...steps, []].entries()) {
      const type = step === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      await protocol.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
      await this.frames();
    }
  }

  async tap(label) {
    const { x, y } = await this.control(label);
    await this.touch([[[x, y]]]);
    await this.frames(3);
  }

  async drop(name, bytes) {
    await this.page.evaluate(
      ([called, numbers]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(numbers)], called));
        document.getElementById("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, [...bytes]],
    );
    return this.settle();
  }

  /** Returns the path, in the site's folder, of the first file of this kind that the action downloads. */
  async download(extension, action) {
    const [file] = await Promise.all([this.page.waitForEvent("download", (one) => one.suggestedFilename().endsWith(extension)), action()]);
    const path = join(this.site.folder, file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  async copyLink() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press("Control+l");
    await this.until((status) => status.messages.includes("Copied a link"));
    for (; ; await this.frames(0)) {
      const link = await this.page.evaluate(() => navigator.clipboard.readText());
      if (link) return link;
    }
  }
}
