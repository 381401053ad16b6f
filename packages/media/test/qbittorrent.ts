import { spawn } from "node:child_process";
import { createHash, pbkdf2Sync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "@homelab/mcp-core/testing";
import bencode from "bencode";
import { vi } from "vitest";

export const LOGIN = { username: "lab", password: "lab-password-5e1f" };
const PIECE = 16_384;

/** Everything that would reach beyond the loopback address is off. */
function configFor(folder: string, webPort: number, peerPort: number) {
  const salt = randomBytes(16);
  const key = pbkdf2Sync(LOGIN.password, salt, 100_000, 64, "sha512");
  return String.raw`[LegalNotice]
Accepted=true
[BitTorrent]
Session\DHTEnabled=false
Session\PeXEnabled=false
Session\LSDEnabled=false
Session\Interface=lo
Session\InterfaceName=lo
Session\InterfaceAddress=127.0.0.1
Session\Port=${peerPort}
Session\QueueingSystemEnabled=false
Session\DefaultSavePath=${folder}
[Network]
PortForwardingEnabled=false
[Preferences]
Connection\ResolvePeerCountries=false
WebUI\Address=127.0.0.1
WebUI\Port=${webPort}
WebUI\UseUPnP=false
WebUI\Username=${LOGIN.username}
WebUI\Password_PBKDF2="@ByteArray(${salt.toString("base64")}:${key.toString("base64")})"
`;
}

/** A real qbittorrent-nox with a profile of its own. */
export async function startQbittorrent() {
  const profile = mkdtempSync(join(tmpdir(), "qbittorrent-"));
  const folder = join(profile, "downloads");
  const webPort = await freePort();
  const url = `http://127.0.0.1:${webPort}`;
  mkdirSync(folder);
  mkdirSync(join(profile, "qBittorrent/config"), { recursive: true });
  writeFileSync(join(profile, "qBittorrent/config/qBittorrent.conf"), configFor(folder, webPort, await freePort()));

  let cookie = "";
  let stop: () => Promise<unknown>;
  const call = (path: string, body?: FormData | URLSearchParams) =>
    fetch(`${url}/api/v2/${path}`, { method: body ? "POST" : "GET", body, headers: { cookie } });
  const start = async () => {
    const child = spawn("qbittorrent-nox", [`--profile=${profile}`], { stdio: "ignore" });
    const exited = once(child, "exit");
    stop = () => (child.kill(), exited);
    const login = await vi.waitFor(() => call("auth/login", new URLSearchParams(LOGIN)), {
      timeout: 60_000,
      interval: 200,
    });
    cookie = login.headers.getSetCookie()[0]!.split(";")[0]!;
  };
  const stateOf = async (hash: string) =>
    ((await (await call(`torrents/info?hashes=${hash}`)).json()) as any[])[0]?.state;
  const reaches = (hash: string, state: RegExp) =>
    vi.waitUntil(async () => state.test(await stateOf(hash)), { timeout: 60_000, interval: 200 });
  await start();

  return {
    url,
    start,
    stop: () => stop(),
    stateOf,
    reaches,
    preferences: async () => (await call("app/preferences")).json(),
    /** Adds a torrent of random bytes, which are on disk if it is complete. */
    async add(name: string, { isComplete = true, announce = "" } = {}) {
      const content = randomBytes(PIECE);
      const info = {
        name,
        length: PIECE,
        "piece length": PIECE,
        pieces: createHash("sha1").update(content).digest(),
        private: 1,
      };
      const path = join(folder, name);
      if (isComplete) writeFileSync(path, content);
      const form = new FormData();
      form.append("torrents", new Blob([bencode.encode({ info, ...(announce && { announce }) })]), "made.torrent");
      await call("torrents/add", form);
      const hash = createHash("sha1").update(bencode.encode(info)).digest("hex");
      await reaches(hash, isComplete ? /stalledUP/ : /stalledDL/);
      return { hash, path, content };
    },
    async close() {
      await stop();
      rmSync(profile, { recursive: true, force: true });
    },
  };
}
