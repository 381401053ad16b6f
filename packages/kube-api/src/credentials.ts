import { readFileSync } from "node:fs";
import type { Agent } from "node:http";
import type { RequestOptions } from "node:https";
import {
  cached,
  type ConnectContext,
  isLabError,
  isRecord,
  isSecretName,
  KEEP_ALIVE,
  LabError,
  messageOf,
} from "@homelab/mcp-core";
// The package's index also loads every generated API class, which takes several times as long.
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { runExecPlugin } from "./exec-plugin.js";
import type { ChosenContext, UserEntry } from "./kubeconfig.js";

export interface Prepared {
  headers: Record<string, string>;
  agent: Agent;
}

export interface Credentials {
  current(): Promise<Prepared>;
  /** The server has refused them, so the next request gets new ones. */
  forget(): void;
}

/** Token and certificate files are rotated in place, so they are read again this often. */
const REREAD_AFTER = 60_000;

/** A context's headers and kept-alive agent, renewed when they expire. */
export function credentialsOf(context: ChosenContext, { closing, run, maskCredentials }: ConnectContext): Credentials {
  const { cluster, user } = context;
  maskCredentials([...secretsOf(user), ...passwordIn(cluster["proxy-url"])]);
  let held: { certificate: string; agent: Agent } | undefined;
  let expires = Infinity;
  closing.addEventListener("abort", () => held?.agent.destroy());

  const load = cached(closing, Infinity, async (): Promise<Prepared> => {
    const issued = user.exec ? await runExecPlugin(user.exec, cluster, run) : undefined;
    maskCredentials(Object.values(issued?.user ?? {}));
    const options = await authenticate(context, issued?.user);
    const headers = { ...(options.headers as Record<string, string>) };
    const basic = options.auth ? Buffer.from(options.auth).toString("base64") : undefined;
    if (basic) headers.Authorization = `Basic ${basic}`;
    maskCredentials([headers.Authorization?.split(" ")[1], options.key?.toString()]);

    const certificate = `${options.cert}${options.ca}`;
    if (held?.certificate !== certificate)
      held = { certificate, agent: Object.assign(options.agent as Agent, { keepAlive: true }) };
    expires = issued?.expires ?? Date.now() + REREAD_AFTER;
    return { headers, agent: held.agent };
  });
  const forget = (): void => {
    expires = Infinity;
    load.forget();
  };
  return {
    current() {
      if (Date.now() >= expires) forget();
      return load();
    },
    forget() {
      expires = 0;
    },
  };
}

async function authenticate({ name, cluster, user }: ChosenContext, issued?: UserEntry): Promise<RequestOptions> {
  // The library refuses an http:// server unless verification is off, although there is nothing to verify.
  const plain = cluster.server.startsWith("http:") && { "insecure-skip-tls-verify": true };
  const options: RequestOptions = { timeout: KEEP_ALIVE.timeout };
  try {
    const token = user.tokenFile ? readFileSync(user.tokenFile, "utf8") : (user.token as string | undefined);
    const given = Object.fromEntries(Object.entries(issued ?? {}).filter(([, value]) => value));
    const config = new KubeConfig();
    config.loadFromString(
      JSON.stringify({
        "current-context": name,
        contexts: [{ name, context: { cluster: name, user: name } }],
        clusters: [{ name, cluster: { ...cluster, ...plain } }],
        users: [{ name, user: { ...user, exec: undefined, token: token?.trim(), ...given } }],
      }),
    );
    await config.applyToHTTPSOptions(options);
    // The library impersonates the user but not the groups.
    if (user["as-groups"]) Object.assign(options.headers ?? {}, { "Impersonate-Group": user["as-groups"] });
    return options;
  } catch (error) {
    if (isLabError(error)) throw error;
    throw new LabError("settings", `Cannot load the credentials of context ${name}: ${messageOf(error)}`);
  }
}

function secretsOf(user: UserEntry): (string | undefined)[] {
  const provider = user["auth-provider"];
  const named = [
    ...Object.entries(user),
    ...Object.entries(isRecord(provider) && isRecord(provider.config) ? provider.config : {}),
    ...(user.exec?.env ?? []).map(({ name, value }) => [name, value] as const),
  ];
  return named.flatMap(([name, value]) =>
    typeof value === "string" && (isSecretName(name) || name.endsWith("-data")) ? value : [],
  );
}

function passwordIn(url: unknown): string[] {
  return typeof url === "string" && URL.canParse(url) ? [new URL(url).password] : [];
}
