import { clip, explain, isLabError, LabError, quote, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { type Notifier, outgoing } from "../client.js";
import { KINDS, type Message } from "../formats.js";

const { changeTool } = toolsFor<Notifier>();

export const send = changeTool({
  name: "notify_send",
  description: "Send a message to the operator's Slack, Discord, ntfy or webhook.",
  keywords: "notification push phone tell text post chat ping say announce notify let know",
  input: {
    text: z.string().max(1500),
    title: z.string().max(200).optional(),
    to: z.enum(KINDS).optional().describe("Default: every channel"),
    urgent: z.boolean().optional().describe("High priority in ntfy"),
  },
  applyTimeout: 30,
  async plan({ text, title, to, urgent }, { client }) {
    const channels = client.channels.filter(({ kind }) => !to || kind === to);
    if (channels.length === 0) {
      const fix = `Configured: ${client.channels.map(({ kind }) => kind).join(", ")}.`;
      throw new LabError("not-found", `No ${to} channel is configured`, { fix });
    }
    const message: Message = { event: "message", title: title && clip(title), text: outgoing(text), isUrgent: urgent };
    if (!message.text) throw new LabError("input", "text has nothing printable in it");
    const kinds = channels.map(({ kind }) => kind);
    return {
      summary: `Send ${quote(message.title || message.text, 60)} to ${kinds.join(", ")}`,
      risk: "routine",
      targets: kinds.map((name) => ({ name })),
      preview: [{ title: "Message", quoted: message.title ? [message.title, message.text] : [message.text] }],
      fingerprint: [message, channels.map(({ url }) => url.href)],
      subject: { message, channels },
      check: "the channel itself",
    };
  },
  async apply({ message, channels }, { client }) {
    const deliveries = await client.send(message, channels);
    const sent = deliveries.filter(({ error }) => !error).map(({ kind }) => kind);
    const failures = deliveries.filter(({ error }) => error);
    if (deliveries.length === 1 && failures[0]) throw failures[0].error;
    const troubles = failures.map(({ kind, error }) => {
      return `${isLabError(error, "unreachable") ? "Perhaps not" : "Not"} sent to ${kind}: ${explain(error)}`;
    });
    return {
      summary: sent.length > 0 ? `Sent to ${sent.join(", ")}.` : "No channel confirmed the message.",
      sections: [{ lines: troubles }],
      failed: failures.length > 0,
      undo: false,
    };
  },
});
