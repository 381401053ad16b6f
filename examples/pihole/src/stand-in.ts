import type { StandIn } from "@homelab/mcp-core/testing";
import type { Blocking } from "./client.js";

/** The endpoints of Pi-hole 6 that the plugin uses, for tests. */
export class PiholeStandIn implements StandIn {
  state: Blocking = { blocking: "enabled", timer: null };
  readonly sessions = new Set<string | null>();

  constructor(private readonly password: string) {}

  async fetch(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (pathname === "/api/auth") return this.logIn((await request.json()).password);
    if (!this.sessions.has(request.headers.get("x-ftl-sid")))
      return Response.json({ error: { key: "unauthorized", message: "Unauthorized", hint: null } }, { status: 401 });
    if (pathname === "/api/stats/summary") return Response.json({ queries: { total: 900, blocked: 120 } });
    if (pathname !== "/api/dns/blocking") return new Response(null, { status: 404 });
    if (request.method === "POST") {
      const { blocking, timer } = await request.json();
      this.state = { blocking: blocking ? "enabled" : "disabled", timer };
    }
    return Response.json(this.state);
  }

  private logIn(password: string): Response {
    if (password !== this.password)
      return Response.json({ session: { valid: false, sid: null, message: "password incorrect" } }, { status: 401 });
    const sid = crypto.randomUUID();
    this.sessions.add(sid);
    return Response.json({ session: { valid: true, sid, validity: 1800 } });
  }
}
