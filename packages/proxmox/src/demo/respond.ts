import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { DemoGuest, DemoNode, DemoState } from "./state.js";

export const GUEST = "/nodes/:node/:type{qemu|lxc}/:vmid";

export function data(value: unknown, beside: object = {}): Response {
  return Response.json({ data: value, ...beside });
}

export function fail(status: 400 | 401 | 403 | 500 | 501, message: string): never {
  throw new HTTPException(status, { res: Response.json({ data: null, message: `${message}\n` }) });
}

export function nodeIn(state: DemoState, c: Context): DemoNode {
  const name = c.req.param("node");
  return state.nodes.find((node) => node.name === name) ?? fail(500, `hostname lookup '${name}' failed`);
}

/** A missing guest is a 500, not a 404. */
export function guestIn(state: DemoState, c: Context): DemoGuest {
  const { node, vmid, type = "qemu" } = c.req.param();
  const guest = state.guests.find((other) => String(other.vmid) === vmid && other.node === node && other.type === type);
  return (
    guest ??
    fail(
      500,
      `Configuration file 'nodes/${node}/${type === "qemu" ? "qemu-server" : "lxc"}/${vmid}.conf' does not exist`,
    )
  );
}

export function requireAdmin(state: DemoState, path: string, privilege: string): void {
  if (state.rights !== "admin") fail(403, `Permission check failed (${path}, ${privilege})`);
}

const SPANS: Record<string, number> = { hour: 3600, day: 86_400, week: 604_800, month: 2_592_000, year: 31_536_000 };

/** Sixty samples, and a last row that has only its time. `sample` is told how many days ago it is. */
export function history(c: Context, sample: (daysAgo: number, wave: number) => object): Response {
  const span = SPANS[c.req.query("timeframe") ?? ""] ?? fail(400, "Parameter verification failed.");
  const now = Math.floor(Date.now() / 1000);
  const rows = Array.from({ length: 60 }, (_, index) => {
    const before = ((59.5 - index) * span) / 60;
    return { time: Math.round(now - before), ...sample(before / 86_400, 1 + Math.sin(index * 2) / 10) };
  });
  return data([...rows, { time: now }]);
}
