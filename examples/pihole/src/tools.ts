import { count, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import type { Blocking, Pihole, Summary } from "./client.js";

const { readTool, changeTool } = toolsFor<Pihole>();

export const status = readTool({
  name: "pihole_status",
  description: "Whether Pi-hole is blocking, and how much it has blocked.",
  input: {},
  async run(_, { client }) {
    const [{ blocking }, { queries }] = await Promise.all([
      client<Blocking>("/api/dns/blocking"),
      client<Summary>("/api/stats/summary"),
    ]);
    return { summary: `Blocking: ${blocking}. ${queries.blocked} of ${queries.total} queries blocked.` };
  },
});

export const pause = changeTool({
  name: "pihole_pause",
  description: "Pause ad blocking for a while, or resume it.",
  input: { minutes: z.int().min(0).max(240).describe("0 resumes now") },
  async plan({ minutes }, { client }) {
    const { blocking } = await client<Blocking>("/api/dns/blocking");
    if (minutes === 0 && blocking === "enabled") return { nothingToDo: "Blocking is on already." };
    const summary = minutes ? `Pause Pi-hole's blocking for ${count(minutes, "minute")}` : "Resume Pi-hole's blocking";
    const targets = [{ name: "blocking" }];
    return { summary, risk: "disruptive", targets, fingerprint: blocking, subject: minutes, check: "pihole_status" };
  },
  async apply(minutes, { client }) {
    const json = { blocking: minutes === 0, timer: minutes * 60 || null };
    const { blocking } = await client<Blocking>("/api/dns/blocking", { method: "POST", json });
    return { summary: `Blocking: ${blocking}.`, undo: `pihole_pause minutes=${minutes ? 0 : 5}` };
  },
});
