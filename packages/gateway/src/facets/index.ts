import { clip, count, type Facets, isLabError } from "@homelab/mcp-core";
import type { Upstream } from "../client.js";

const REF = "gateway:server";

export const facets: Facets<Upstream> = {
  async health({ client }) {
    try {
      const { tools } = await client.listing({ isFresh: true });
      return { counts: [count(tools.length, "tool")], findings: [] };
    } catch (error) {
      // Wrong credentials or settings say nothing about the server's health.
      if (!isLabError(error, "unreachable")) throw error;
      // Core adds an instance's name.
      const subject = client.name ? "MCP server" : client.title;
      const problem = clip(error.message.replace(`${client.title} `, ""));
      return {
        counts: [],
        findings: [{ subject, problem, severity: "critical", about: { ref: REF } }],
      };
    }
  },

  async inventory({ client: { name, url, where } }) {
    const address = url && { endpoint: url.host, url: url.origin, host: url.hostname };
    return [
      {
        ref: REF,
        kind: "MCP server",
        name: name ?? url?.host ?? where,
        needs: address && [{ relation: "runs on", to: address }],
        next: "gateway_tools",
      },
    ];
  },
};
