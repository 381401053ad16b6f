import { planIn, withoutIds } from "@homelab/mcp-core/testing";
import { expect, test } from "vitest";
import { startChat } from "../../test/chat.js";

const bodies = (received) => Object.fromEntries(received.map(({ kind, body }) => [kind, body]));

test("a message is a routine change, and each service gets its own format", async () => {
  const { start, received } = await startChat();
  const server = await start(undefined, { person: false });
  const preview = await server.ask("notify_send", { title: "Backups", text: "All done.\nSleep well.", urgent: true });
  expect(withoutIds(preview)).toMatchInlineSnapshot(`
    "Nothing has changed yet. Preview on notify; risk: routine.
    Message (quoted data):
    > Backups
    > All done.
    > Sleep well.
    To apply, call notify_confirm with these two within 10m.
    plan: ID
    summary: Send "Backups" to slack, discord, ntfy, webhook"
  `);
  expect(received).toEqual([]);
  expect(await server.ask("notify_confirm", planIn(preview))).toContain("Sent to slack, discord, ntfy, webhook.");
  expect(bodies(received)).toMatchInlineSnapshot(`
    {
      "discord": {
        "allowed_mentions": {
          "parse": [],
        },
        "content": "Backups
    All done.
    Sleep well.",
        "flags": 4,
      },
      "ntfy": {
        "message": "All done.
    Sleep well.",
        "priority": 4,
        "title": "Backups",
        "topic": "canary-ntfy-topic",
      },
      "slack": {
        "text": "Backups
    All done.
    Sleep well.",
        "unfurl_links": false,
        "unfurl_media": false,
      },
      "webhook": {
        "event": "message",
        "text": "All done.
    Sleep well.",
        "title": "Backups",
        "urgent": true,
        "version": 1,
      },
    }
  `);
});

test("text cannot ping, disguise a link or become a header", async () => {
  const { start, received } = await startChat();
  const text = "<!channel> <@U1> @everyone me@lab.example [docs](https://other.example)";
  await (await start()).change("notify_send", { title: "Hi\r\nX-Email: someone", text });
  const { slack, discord, ntfy } = bodies(received);
  expect(slack.text).toBe(
    "Hi X-Email: someone\n&lt;!channel&gt; &lt;@U1&gt; @\u2060everyone me@lab.example [docs](https://other.example)",
  );
  expect(discord).toMatchObject({ allowed_mentions: { parse: [] }, content: expect.stringContaining("\\[docs]") });
  expect(ntfy.title).toBe("Hi X-Email: someone");
  expect(JSON.stringify(received.map(({ headers }) => headers))).not.toContain("someone");
});

test("secrets do not go out", async () => {
  const { start, received, all } = await startChat();
  const text = `See ${all.slackUrl} with ${all.ntfyToken}, postgres://app:canary-db-1@db/app and password=canary-word-2`;
  const { preview } = await (await start()).change("notify_send", { text, title: all.ntfyToken, to: "webhook" });
  expect(received).toHaveLength(1);
  expect(JSON.stringify(received[0].body) + preview).not.toContain("canary");
});

test("a long text is cut to each service's limit, between characters", async () => {
  const { start, received } = await startChat();
  const server = await start();
  await server.change("notify_send", { text: "語".repeat(1500), to: "ntfy" });
  await server.change("notify_send", { text: "[😀".repeat(500), title: "a", to: "discord" });
  expect(bodies(received).ntfy.message).toMatch(/^語+…$/);
  expect(bodies(received).discord.content).toMatch(/^a\n(\\\[😀)+(\\\[?)?…$/u);
});

test("a channel that fails is named without its address, and holds up no other", async () => {
  const { start, url, all, received } = await startChat();
  const server = await start({ ...all, webhookUrl: `${url}/canary/x?key=canary-q`, ntfyToken: "tk_wrong-token" });
  const result = await server.fail("notify_confirm", planIn(await server.ask("notify_send", { text: "Hello" })));
  expect(result).toMatchInlineSnapshot(`
    "Sent to slack, discord.
    Not sent to ntfy: ntfy answered 403: forbidden. The configured account needs that right.
    Not sent to webhook: The webhook answered 404: Cannot POST [redacted]"
  `);
  expect(received).toHaveLength(2);
  const reports = (await server.ask("notify_overview")) + (await server.ask("notify_channels"));
  expect(reports).toMatch(/^2 problems/);
  expect(reports).not.toContain("canary");
});

test("only configured channels can be reached, and only with changes on", async () => {
  const { start, all } = await startChat();
  const server = await start({ slackUrl: all.slackUrl });
  expect(await server.fail("notify_send", { text: "a", to: "ntfy" })).toBe(
    "No ntfy channel is configured. Configured: slack.",
  );
  expect(await (await start(all, { env: { HOMELAB_WRITES: "" } })).fail("notify_send", { text: "a" })).toContain(
    "is off",
  );
  expect(await (await start({ ntfyUrl: "https://ntfy.example" })).fail("notify_channels")).toContain(
    "must end with the topic",
  );
  expect(await (await start({})).fail("notify_channels")).toContain("Set NOTIFY_SLACK_URL");
});
