import { clip, LabError, progress, urlPath, withDeadline } from "@homelab/mcp-core";
import type { DockerClient } from "../client.js";
import { readCliConfig } from "../connection/cli-config.js";

const DOCKER_HUB = "https://index.docker.io/v1/";
const LOOKUP_LIMIT = 10_000;

/** Without a tag, the engine would pull every tag of the repository. */
export function withTag(reference: string): string {
  return /[:@][^/]*$/.test(reference) ? reference : `${reference}:latest`;
}

/** The digest that the registry has under this name now. The engine asks it, and pulls nothing. */
export async function remoteDigest(client: DockerClient, reference: string): Promise<string> {
  const headers = await authHeaders(client, reference);
  const path = urlPath`/distribution/${reference}/json`;
  const ask = (): Promise<{ Descriptor: { digest: string } }> => client.json(path, { headers });
  return (await withDeadline("The registry", LOOKUP_LIMIT, ask)).Descriptor.digest;
}

export async function pull(client: DockerClient, reference: string): Promise<void> {
  progress(`pulling ${reference}`);
  const request = {
    method: "POST",
    query: { fromImage: reference },
    headers: await authHeaders(client, reference),
  } as const;
  // A pull that fails half way has already answered 200.
  for await (const step of client.documents<{ status?: string; error?: string; errorDetail?: { message: string } }>(
    "/images/create",
    request,
  )) {
    const failure = step.errorDetail?.message ?? step.error;
    if (failure) throw new LabError("upstream", `The pull failed: ${clip(failure)}`, { status: 500 });
    if (step.status === "Pull complete") progress(`pulling ${reference}: another layer is done`);
  }
}

/** The login that `docker login` stored for this image's registry, and for no other. */
async function authHeaders({ context }: DockerClient, reference: string): Promise<Record<string, string>> {
  const host = /^([^/]*[.:][^/]*|localhost)\//.exec(reference)?.[1];
  const server = !host || /^(?:index\.)?docker\.io$/.test(host) ? DOCKER_HUB : host;
  const { auths = {}, credHelpers = {}, credsStore } = readCliConfig(context.env);
  const stored = auths[server] ?? auths[`https://${server}`];
  const helper = credHelpers[server] ?? (stored && credsStore);
  let [username, ...rest] = Buffer.from(stored?.auth ?? "", "base64")
    .toString()
    .split(":");
  let secret = rest.join(":");
  if (helper) {
    const { exitCode, stdout } = await context.run(`docker-credential-${helper}`, ["get"], { input: server });
    if (exitCode === 0) ({ Username: username, Secret: secret } = JSON.parse(stdout));
  }
  const identitytoken = username === "<token>" ? secret : stored?.identitytoken;
  if (!secret && !identitytoken) return {};
  const login = identitytoken ? { identitytoken } : { username, password: secret };
  // The URL alphabet, but with padding, which older engines insist on.
  const header = Buffer.from(JSON.stringify({ ...login, serveraddress: server }))
    .toString("base64")
    .replaceAll("+", "-")
    .replaceAll("/", "_");
  context.maskCredentials([secret, identitytoken, stored?.auth, header]);
  return { "x-registry-auth": header };
}
