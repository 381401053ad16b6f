import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair } from "jose";
import Provider from "oidc-provider";
import { expect, onTestFinished, test, vi } from "vitest";
import { startService } from "./service.js";

const PUBLIC_URL = "https://mcp.lab.example";
const LIST = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}';

async function startProvider() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  const provider = new Provider(issuer, {
    jwks: { keys: [await exportJWK(privateKey)] },
    clients: [
      {
        client_id: "phone",
        client_secret: "secret",
        grant_types: ["client_credentials"],
        redirect_uris: [],
        response_types: [],
      },
    ],
    ttl: { ClientCredentials: 600 },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_: unknown, audience: string) => ({ scope: "", audience, accessTokenFormat: "jwt" }),
      },
    },
  });
  server.on("request", provider.callback());
  async function tokenFor(resource: string): Promise<string> {
    const body = new URLSearchParams({ grant_type: "client_credentials", resource });
    const response = await fetch(`${issuer}/token`, {
      method: "POST",
      body,
      headers: { authorization: `Basic ${btoa("phone:secret")}` },
    });
    return ((await response.json()) as any).access_token;
  }
  return { issuer, tokenFor };
}

test("a client finds the provider from our metadata, and its token reads but does not change", async () => {
  const { issuer, tokenFor } = await startProvider();
  const { url, post, connect } = await startService({ HOMELAB_OIDC_ISSUER: issuer, HOMELAB_PUBLIC_URL: PUBLIC_URL });
  const challenge = (await post(LIST, { authorization: "" })).headers.get("www-authenticate")!;
  const metadataUrl = /resource_metadata="(.*)"/.exec(challenge)![1]!;
  const metadata: any = await (await fetch(metadataUrl.replace(PUBLIC_URL, url))).json();
  expect(metadata).toMatchObject({ resource: `${PUBLIC_URL}/mcp`, authorization_servers: [issuer] });

  const call = await connect("current", { token: await tokenFor(metadata.resource) });
  expect(await call("lamps_describe", { name: "desk" })).toBe("office/desk is at 10.");
  expect(await call("lamps_dim", { name: "desk", level: 1 })).toContain("your token may not");
  expect(await call("lab_audit")).toContain("oidc phone");
});

test("a token of another audience, issuer or user, an unsigned one and an expired one are refused", async () => {
  const [ours, theirs] = [await startProvider(), await startProvider()];
  const settings = { HOMELAB_OIDC_ISSUER: ours.issuer, HOMELAB_PUBLIC_URL: PUBLIC_URL };
  const [open, choosy] = [
    await startService(settings),
    await startService({ ...settings, HOMELAB_OIDC_USERS: "laptop" }),
  ];
  const statusOf = async (token: string, { post } = open) =>
    (await post(LIST, { authorization: `Bearer ${token}` })).status;
  const good = await ours.tokenFor(`${PUBLIC_URL}/mcp`);
  const unsigned = `${Buffer.from('{"alg":"none"}').toString("base64url")}.${good.split(".")[1]}.`;

  expect(await statusOf(good)).toBe(200);
  expect(await statusOf(good, choosy)).toBe(401);
  expect(await statusOf(unsigned)).toBe(401);
  expect(await statusOf(await ours.tokenFor("https://other.example/mcp"))).toBe(401);
  expect(await statusOf(await theirs.tokenFor(`${PUBLIC_URL}/mcp`))).toBe(401);
  vi.setSystemTime(Date.now() + 700_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await statusOf(good)).toBe(401);
});
