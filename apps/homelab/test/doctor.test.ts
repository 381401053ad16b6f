import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { plugins } from "@homelab/mcp";
import { serveStandIn } from "@homelab/mcp-core/testing";
import { expect, onTestFinished, test } from "vitest";
import { runCommand } from "../../../packages/core/test/command.js";
import { caFile, certificates } from "./faults-certificates.js";

const PROXMOX_TOKEN = "mcp@pve!homelab=canary-secret-1";
const AUDITOR = { "Sys.Audit": 1, "VM.Audit": 1, "Datastore.Audit": 1 };

async function doctor(system: string, env: Record<string, string>) {
  const { code, stdout } = await runCommand(plugins, `doctor ${system}`, env);
  expect(stdout).not.toContain("canary");
  return `exit ${code}\n${stdout.split("\n\n")[1]}${stdout.includes("# A least-privilege") ? "\n(commands)" : ""}`;
}

/** Answers the paths given, and 404 otherwise. A number is a status. */
function serve(answers: Record<string, unknown>) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const fetch = (request: Request) => {
    const path = new URL(request.url).pathname;
    const answer = Object.entries(answers).find(([pattern]) => new RegExp(`${pattern}$`).test(path))?.[1] ?? 404;
    return typeof answer === "number" ? new Response("no", { status: answer }) : Response.json(answer);
  };
  return serveStandIn({ fetch }, stop.signal);
}

async function serveProxmox(certificate: { key: string; cert: string }) {
  const requests: string[] = [];
  const server = createServer(certificate, ({ url = "" }, response) => {
    requests.push(url);
    response.end(JSON.stringify({ data: url.endsWith("version") ? { version: "9.1.1" } : { "/": AUDITOR } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { requests, PROXMOX_URL: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("every system of the demo passes", async () => {
  const { code, stdout } = await runCommand(plugins, "doctor --demo --all");
  expect(stdout).not.toMatch(/FAIL|canary/);
  expect(code).toBe(0);
});

test.each([
  ["selfSigned", {}, /untrusted certificate from "upstream".*Set caFile/],
  ["expired", { PROXMOX_CA_FILE: caFile }, /Renew it/],
  ["ofAnotherHost", { PROXMOX_CA_FILE: caFile }, /Use a name that it is made out to/],
  ["selfSigned", { PROXMOX_FINGERPRINT: certificates.signed.fingerprint }, /not the pinned one/],
] as const)("a certificate that is %s (case %#) is shown, and is sent nothing", async (kind, env, fix) => {
  const { requests, PROXMOX_URL } = await serveProxmox(certificates[kind]);
  const text = await doctor("proxmox", { PROXMOX_URL, PROXMOX_TOKEN, ...env });
  expect(text).toMatch(fix);
  expect(text).toContain(certificates[kind].fingerprint);
  expect([text.slice(0, 6), text.match(/FAIL/g), requests]).toEqual(["exit 1", ["FAIL"], []]);
});

test("an auditor's token passes until changes are on", async () => {
  const { PROXMOX_URL } = await serveProxmox(certificates.selfSigned);
  const env = { PROXMOX_URL, PROXMOX_TOKEN, PROXMOX_FINGERPRINT: certificates.selfSigned.fingerprint };
  expect(await doctor("proxmox", env)).toMatchInlineSnapshot(`
    "exit 0
    proxmox
      ok    address      https://127.0.0.1:PORT
      ok    TLS          matches the pinned fingerprint
      ok    credentials  accepted, as mcp@pve!homelab
      ok    version      9.1.1
      ok    privileges   none missing"
  `);
  const HOMELAB_WRITES = "proxmox_start,proxmox_stop,proxmox_back_up";
  expect(await doctor("proxmox", { ...env, HOMELAB_WRITES })).toMatchInlineSnapshot(`
    "exit 1
    proxmox
      ok    address      https://127.0.0.1:PORT
      ok    TLS          matches the pinned fingerprint
      ok    credentials  accepted, as mcp@pve!homelab
      ok    version      9.1.1
      FAIL  privileges   lacks VM.PowerMgmt; needed for proxmox_start, proxmox_stop
      FAIL  privileges   lacks VM.Backup, Datastore.AllocateSpace; needed for proxmox_back_up
    (commands)"
  `);
});

test("a spare node's bad certificate is found although the first node answers", async () => {
  const nodes = await Promise.all([serveProxmox(certificates.signed), serveProxmox(certificates.selfSigned)]);
  const PROXMOX_URL = nodes.map((node) => node.PROXMOX_URL).join();
  const text = await doctor("proxmox", { PROXMOX_URL, PROXMOX_TOKEN, PROXMOX_CA_FILE: caFile });
  expect(text).toMatch(/^exit 1[^]*ok +TLS +verified[^]*FAIL +TLS[^]*version +9.1.1/);
});

test("Argo CD: a right in one project is enough", async () => {
  const app = { metadata: { name: "plex", namespace: "argocd" }, spec: { project: "media", destination: {} } };
  const ARGOCD_URL = await serve({
    "/api/v1/applications": { items: [app] },
    "/api/version": { Version: "v3.1.0" },
    "/session/userinfo": { loggedIn: true, username: "mcp" },
    "/can-i/applications/sync/media/\\*": { value: "yes" },
    "/can-i/.*": { value: "no" },
  });
  expect(await doctor("argocd", { ARGOCD_URL, ARGOCD_TOKEN: "canary-1", HOMELAB_WRITES: "argocd" }))
    .toMatchInlineSnapshot(`
    "exit 1
    argocd
      ok    address      http://127.0.0.1:PORT
      ok    TLS          none; it is on this machine
      ok    credentials  accepted, as mcp
      ok    version      v3.1.0
      warn  privileges   lacks "logs, get"; needed for argocd_logs
      FAIL  privileges   lacks "applications, update"; needed for argocd_set_auto_sync
    (commands)"
  `);
});

test("Argo CD: an empty list is no success for an account that may see nothing", async () => {
  const ARGOCD_URL = await serve({ "/applications": { items: null }, "/userinfo": {}, "/can-i/.*": { value: "no" } });
  expect(await doctor("argocd", { ARGOCD_URL, ARGOCD_TOKEN: "canary-1" })).toMatch(/FAIL.*"applications, get"/);
});

test("Grafana: a viewer cannot annotate", async () => {
  const reads = { "dashboards:read": [], "datasources:query": [], "alert.rules:read": [], "annotations:read": [] };
  const GRAFANA_URL = await serve({ "/health": { version: "12.1.0" }, "/permissions": reads });
  const env = { GRAFANA_URL, GRAFANA_TOKEN: "canary-1", HOMELAB_WRITES: "grafana_add_annotation" };
  expect(await doctor("grafana", env)).toMatch(
    /12.1.0\n +FAIL +privileges +lacks annotations:create; needed for grafana_add/,
  );
});

test("Docker: what a socket proxy forbids", async () => {
  const url = await serve({
    "/version": { Version: "28.5.1", ApiVersion: "1.51" },
    "/containers/json": [],
    "/(info|events)": 403,
    "": [],
  });
  expect(await doctor("docker", { DOCKER_HOST: url.replace("http", "tcp") })).toMatchInlineSnapshot(`
    "exit 1
    docker
      ok    address      tcp://127.0.0.1:PORT
      ok    TLS          none; it is on this machine
      ok    credentials  access works with no secret in the settings
      ok    version      28.5.1 (API 1.51)
      FAIL  privileges   lacks GET /info on the socket proxy; needed for the overview
      warn  privileges   lacks GET /events on the socket proxy; needed for docker_events and recent changes"
  `);
});

const reachedByUrl = plugins.filter(({ settings }) => "url" in settings.shape).map(({ id }) => id);

test.each([...reachedByUrl, "media"])(
  "%s fails if it is refused, and if a proxy answers in its place",
  async (system) => {
    const prefix = system === "media" ? "SONARR" : system.toUpperCase().replace("-", "_");
    const secret = system === "orbi" ? "PASSWORD" : "TOKEN";
    for (const status of [401, 503]) {
      const env = {
        [`${prefix}_URL`]: await serve({ "": status }),
        [`${prefix}_${secret}`]: PROXMOX_TOKEN,
        PANGOLIN_ORG: "lab",
      };
      expect(await doctor(system, env)).toMatch(/^exit 1[^]*FAIL +(?:address|credentials|answer)/);
    }
  },
);
