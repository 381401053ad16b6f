import type { Query } from "@homelab/mcp-core";
import * as z from "zod";
import type { GrafanaClient } from "./client.js";

const annotation = z.object({
  id: z.number(),
  time: z.number(),
  timeEnd: z.number().optional(),
  text: z.string().default(""),
  tags: z.array(z.string()).nullish(),
  login: z.string().optional(),
  dashboardUID: z.string().nullish(),
  newState: z.string().optional(),
  prevState: z.string().optional(),
});

export type Annotation = z.output<typeof annotation>;

export const MOST_ANNOTATIONS = 200;

/** Newest first. Grafana ignores `from` unless `to` comes with it. */
export function listAnnotations(
  { http }: GrafanaClient,
  query: Query & { from: number; to: number },
): Promise<Annotation[]> {
  return http.json("/api/annotations", { query: { ...query, limit: MOST_ANNOTATIONS }, schema: z.array(annotation) });
}
