import { Hono } from "hono";
import type { Kind } from "../formats.js";

export interface Received {
  kind: Kind;
  body: Record<string, unknown>;
  headers: Record<string, string>;
}

const SLACK_PATH = "/services/T0DEMO/B0DEMO/canary-slack-webhook";
const DISCORD_PATH = "/api/webhooks/1234/canary-discord-webhook";
const WEBHOOK_PATH = "/hooks/canary-webhook-path";
const NTFY_TOKEN = "tk_canary-ntfy-token";

export function settingsFor(url: string): Record<`${Kind}Url` | "ntfyToken", string> {
  return {
    slackUrl: url + SLACK_PATH,
    discordUrl: url + DISCORD_PATH,
    ntfyUrl: `${url}/canary-ntfy-topic`,
    ntfyToken: NTFY_TOKEN,
    webhookUrl: url + WEBHOOK_PATH,
  };
}

/** All four services on one address. They answer as the real ones do, and keep what they accept. */
export function chatServices(): { app: Hono; received: Received[] } {
  const received: Received[] = [];
  const app = new Hono();
  const accept = async (kind: Kind, request: Request): Promise<void> => {
    const body = (await request.clone().json()) as Received["body"];
    received.push({ kind, body, headers: Object.fromEntries(request.headers) });
  };
  const bodyOf = (request: Request): Promise<Record<string, string | undefined>> =>
    request.clone().json() as Promise<Record<string, string>>;

  app.post("/services/*", async (c) => {
    if (c.req.path !== SLACK_PATH) return c.text("no_service", 404);
    if (!(await bodyOf(c.req.raw)).text) return c.text("no_text", 400);
    await accept("slack", c.req.raw);
    return c.text("ok");
  });
  app.post("/api/webhooks/*", async (c) => {
    if (c.req.path !== DISCORD_PATH) return c.json({ message: "Unknown Webhook", code: 10_015 }, 404);
    const { content = "" } = await bodyOf(c.req.raw);
    if (content.length > 2000) return c.json({ message: "Invalid Form Body", code: 50_035 }, 400);
    await accept("discord", c.req.raw);
    return c.req.query("wait") === "true" ? c.json({ id: String(received.length), content }) : c.body(null, 204);
  });
  app.post("/", async (c) => {
    if (c.req.header("authorization") !== `Bearer ${NTFY_TOKEN}`)
      return c.json({ code: 40_301, http: 403, error: "forbidden" }, 403);
    const { topic, message = "" } = await bodyOf(c.req.raw);
    // A longer message would become an attachment.
    if (Buffer.byteLength(message) > 4096)
      return c.json({ code: 40_014, http: 400, error: "invalid request: attachments not allowed" }, 400);
    await accept("ntfy", c.req.raw);
    return c.json({ id: String(received.length), event: "message", topic, message });
  });
  app.post(WEBHOOK_PATH, async (c) => {
    await accept("webhook", c.req.raw);
    return c.body(null, 204);
  });
  app.notFound((c) => c.text(`Cannot ${c.req.method} ${c.req.path}`, 404));
  return { app, received };
}
