// Firefox and WebKit, as Debian builds them. Playwright cannot drive those, so these speak WebDriver to them.
// Each function starts its browser for one test, and gives send(command, parameters). The commands have the names of
// Firefox's protocol, Marionette.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const PATIENCE = Number(process.env.PATIENCE_SECONDS ?? 120) * 1000;

/** Repeats an attempt until it does not throw. */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE; ; await setTimeout(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");

  await once(server, "listening");

  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a command in a home folder and a process group of its own. Gives the function that ends both. */
async function start(home, command, words) {
  const child = spawn(command, words, { detached: true, stdio: "ignore", env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8" } });
  const exit = once(child, "exit");

  await Promise.race([once(child, "spawn"), exit]);
  return async () => {
    process.kill(-child.pid);
    await exit;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
}

/** A message of Marionette is its length, a colon and JSON. */
async function* messagesFrom(socket) {
  let bytes = Buffer.alloc(0);

  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let colon; (colon = bytes.indexOf(":")) > 0; ) {
      const end = colon + 1 + Number(bytes.subarray(0, colon));

      if (bytes.length < end) break;
      yield JSON.parse(bytes.subarray(colon + 1, end));
      bytes = bytes.subarray(end);
    }
  }
}

export async function firefox(test) {
  const home = mkdtempSync(join(tmpdir(), "algol60-"));
  const port = await freePort();

  writeFileSync(join(home, "user.js"), `user_pref("marionette.port", ${port});\n`);

  const stop = await start(home, "firefox-esr", ["--headless", "--marionette", "--no-remote", "--profile", home]);
  let socket;
  test.after(() => (socket?.destroy(), stop()));
  await eventually(() => once((socket = connect(port, "127.0.0.1")), "connect"));

  const messages = messagesFrom(socket);
  const send = async (command, parameters) => {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);

    socket.write(`${Buffer.byteLength(text)}:${text}`);

    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(error.message);
    return result?.value;
  };

  await messages.next(); // the greeting
  await send("NewSession", {});
  return send;
}

export async function webkit(test) {
  const paths = { Navigate: "url", ExecuteScript: "execute/sync", PerformActions: "actions" };
  const port = await freePort();
  const post = async (path, parameters) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body: JSON.stringify(parameters) });
    const { value } = await response.json();

    if (!response.ok) throw new Error(value.message || value.error);
    return value;
  };

  test.after(await start(mkdtempSync(join(tmpdir(), "algol60-")), "xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`]));
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`));

  const { sessionId } = await post("session", { capabilities: {} });
  return (command, parameters) => post(`session/${sessionId}/${paths[command]}`, parameters);
}
