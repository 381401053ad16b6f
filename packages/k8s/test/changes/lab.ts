// A namespace of the real cluster, and servers that may change it.
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startTestServer, type TestOptions, type TestServer } from "@homelab/mcp-core/testing";
import { afterAll, beforeAll } from "vitest";
import { k8s } from "../../src/index.js";
import { deployment, type Manifest, sh } from "../faults/objects.js";
import { apply, kubectl } from "../faults/plant.js";

export const IDLE = sh("trap exit TERM; sleep 3600 & wait");

export function useNamespace(prefix: string) {
  const namespace = `${prefix}-${randomBytes(3).toString("hex")}`;
  const stateDir = mkdtempSync(join(tmpdir(), "state-"));
  const env = { KUBECONFIG: process.env.KUBECONFIG!, HOMELAB_WRITES: "all,k8s_exec", HOMELAB_STATE_DIR: stateDir };
  const servers: TestServer[] = [];
  beforeAll(() => {
    kubectl(`create namespace ${namespace}`);
    kubectl(`-n ${namespace} wait --for=create serviceaccount/default`);
  });
  afterAll(async () => {
    await Promise.all(servers.map((server) => server.close()));
    kubectl(`delete namespace ${namespace} --wait=false`);
    rmSync(stateDir, { recursive: true, force: true });
  });
  return {
    namespace,
    env,
    at: (name: string) => `${namespace}/${name}`,
    get: (what: string): Manifest => JSON.parse(kubectl(`-n ${namespace} get ${what} -o json`)),
    run: (command: string) => kubectl(`-n ${namespace} ${command}`),
    addApp(name: string, spec = {}, container = {}, pod = {}) {
      apply([deployment(`${namespace}/${name}`, { ...IDLE, ...container }, pod, spec)]);
    },
    async start(options: Partial<TestOptions> = {}) {
      const server = await startTestServer({ plugins: [k8s], ...options, env: { ...env, ...options.env } });
      servers.push(server);
      return server;
    },
  };
}
