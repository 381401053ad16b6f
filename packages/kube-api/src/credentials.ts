import { readFileSync } from "node:fs";
import type { Agent } from "node:http";
import { cached, type ConnectContext, isRecord, isSecretName, LabError, messageOf } from "@homelab/mcp-core";
import { agentFor, certificatesOf } from "./agent.js";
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
  const { name, cluster, user } = context;
  maskCredentials([...secretsOf(user), ...passwordIn(cluster["proxy-url"])]);
  let held: { certificate: string; agent: Agent } | undefined;
  let expires = Infinity;
  closing.addEventListener("abort", () => held?.agent.destroy());

  const load = cached(closing, Infinity, async (): Promise<Prepared> => {
    const issued = user.exec ? await runExecPlugin(user.exec, cluster, run) : undefined;
    maskCredentials(Object.values(issued?.user ?? {}));
    const given = Object.entries(issued?.user ?? {}).filter(([, value]) => value);
    const identity = { ...user, ...(issued?.user.token && { tokenFile: undefined }), ...Object.fromEntries(given) };
    try {
      const headers = await headersOf(identity);
      const certificates = certificatesOf(cluster, identity);
      maskCredentials([headers.Authorization?.split(" ")[1], certificates.key]);
      const certificate = `${certificates.cert}${certificates.ca}`;
      if (held?.certificate !== certificate) held = { certificate, agent: await agentFor(cluster, certificates) };
      expires = issued?.expires ?? Date.now() + REREAD_AFTER;
      return { headers, agent: held.agent };
    } catch (error) {
      throw new LabError("settings", `Cannot load the credentials of context ${name}: ${messageOf(error)}`);
    }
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

async function headersOf(user: UserEntry): Promise<Record<string, string>> {
  const headers = {
    Authorization: await authorizationOf(user),
    "Impersonate-User": user.as,
    "Impersonate-Group": user["as-groups"],
  };
  return Object.fromEntries(Object.entries(headers).filter(([, value]) => value)) as Record<string, string>;
}

async function authorizationOf(user: UserEntry): Promise<string | undefined> {
  if (user.username) return `Basic ${Buffer.from(`${user.username}:${user.password ?? ""}`).toString("base64")}`;
  // The second spelling is the JavaScript client's, for which a token comes first.
  const file = user.tokenFile || (!user.token && user["token-file"]);
  const token = file ? readFileSync(file, "utf8") : user.token;
  if (token) return `Bearer ${String(token).trim()}`;
  if (!user["auth-provider"]) return undefined;
  // The client library takes longer to load than a small cluster takes to answer.
  return (await import("./auth-provider.js")).authorizationFrom(user["auth-provider"]);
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
