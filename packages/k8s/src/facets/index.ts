import type { Facets } from "@homelab/mcp-core";
import type { Cluster } from "../client.js";

/** Each is loaded on first use, so that the rules cost nothing at start-up. */
export const facets = {
  health: async ({ client }) => (await import("./health.js")).health(client),
  inventory: async ({ client }) => (await import("./inventory.js")).inventory(client),
  addresses: async ({ client }) => (await import("./addresses.js")).addresses(client),
  changes: async (since, { client }) => (await import("./changes.js")).changes(client, since),
  evidence: async (entity, { client }) => (await import("./evidence.js")).evidence(client, entity),
  maskSecretsOf: async (origins, { client }) => (await import("./log-secrets.js")).maskSecretsOfLogs(client, origins),
  backups: async ({ client }) => (await import("./backups.js")).backups(client),
} satisfies Facets<Cluster>;
