import { once } from "node:events";
import { statSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { planIn } from "@homelab/mcp-core/testing";
import { describe, expect, test, vi } from "vitest";
import { TokenStore } from "../src/access/tokens.js";
import { CLIENTS, startService, TOKEN } from "./service.js";

const DIM = { name: "desk", level: 80 };
const LIST = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}';
const manyLamps = Array.from({ length: 60 }, (_, n) => ({ id: 10 + n, room: "loft", name: `spot${n}`, level: n }));

test.each(CLIENTS)("the %s client reads, and completes a change by prompt", async (kind) => {
  const { connect, state } = await startService();
  const call = await connect(kind);
  expect(await call("lamps_describe", { name: "desk" })).toBe("office/desk is at 10.");
  expect(await call("lab_confirm", planIn(await call("lamps_dim", DIM)))).toContain("office/desk is at 80.");
  expect(state.writes).toBe(1);
});

test.each(["current", "1.x"] as const)("a %s client from before a restart goes on, prompts included", async (kind) => {
  const { connect, service, listen, url } = await startService();
  const call = await connect(kind);
  const plan = planIn(await call("lamps_dim", DIM));
  await service.close();
  // The client shares this process, and needs a moment to see its connections close.
  await new Promise((resolve) => setTimeout(resolve, 200));
  await listen(new URL(url).port);
  expect(await call("lab_confirm", plan)).toContain("office/desk is at 80.");
});

test("stopping lets a running change finish and be reported", async () => {
  const { connect, service, state } = await startService();
  const call = await connect("1.x");
  let closing: Promise<void> | undefined;
  state.beforeWrite = async () => {
    closing = service.close();
    await new Promise((resolve) => setTimeout(resolve, 1500));
  };
  expect(await call("lab_confirm", planIn(await call("lamps_dim", DIM)))).toContain("office/desk is at 80.");
  await closing;
});

test("a body of unknown length is read, and measured too", async () => {
  const { url } = await startService();
  const headers = {
    authorization: `Bearer ${TOKEN}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const send = (text: string) =>
    fetch(`${url}/mcp`, { method: "POST", headers, body: new Blob([text]).stream(), duplex: "half" });
  expect(await (await send(LIST)).text()).toContain("lab_overview");
  expect((await send(" ".repeat(5_000_000))).status).toBe(413);
});

test("a client can end its session", async () => {
  const { url, post } = await startService();
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "0" } };
  const started = await post(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }));
  const session = { "mcp-session-id": started.headers.get("mcp-session-id")! };
  const ended = await fetch(`${url}/mcp`, {
    method: "DELETE",
    headers: { ...session, authorization: `Bearer ${TOKEN}` },
  });
  expect([ended.status, (await post(LIST, session)).status]).toEqual([200, 404]);
});

describe("access", () => {
  test("every way in needs the token, except the health probe", async () => {
    const { url, post } = await startService();
    const statuses = await Promise.all(
      ["/mcp", "/sse", "/messages", "/metrics", "/", "/audit", "/healthz"].map(
        async (path) => (await fetch(url + path)).status,
      ),
    );
    expect(statuses).toEqual([401, 401, 401, 401, 401, 401, 200]);
    expect((await post(LIST, { authorization: `Bearer ${TOKEN}x` })).status).toBe(401);
    expect((await post(LIST)).status).toBe(200);
  });

  test("without a configured token, loopback gets a kept one and any other address is refused", async () => {
    const { post, kept, stateDir, listen, service } = await startService({ HOMELAB_TOKEN: "" });
    expect((await post(LIST, { authorization: `Bearer ${kept("token")}` })).status).toBe(200);
    expect(statSync(join(stateDir, "token")).mode & 0o777).toBe(0o600);
    expect(service.notes.join()).not.toContain(kept("token"));
    await expect(listen("0.0.0.0:0")).rejects.toThrow("needs a configured token");
  });

  test("a foreign Host or Origin is refused", async () => {
    const { url, post } = await startService({ HOMELAB_PUBLIC_URL: "https://mcp.lab.example" });
    const statusAs = async (host: string) =>
      (await once(get(`${url}/style.css`, { headers: { host } }), "response"))[0].resume().statusCode;
    expect(
      await Promise.all(["evil.example", "localhost.evil.example", "mcp.lab.example", "localhost:1"].map(statusAs)),
    ).toEqual([403, 403, 200, 200]);
    const origins = ["https://evil.example", "null", "http://127.0.0.1:1", url];
    expect(await Promise.all(origins.map(async (origin) => (await post(LIST, { origin })).status))).toEqual([
      403, 403, 403, 200,
    ]);
  });

  test("size and rate have limits, and strangers do not use up a caller's", async () => {
    const { post } = await startService({ HOMELAB_RATE_LIMIT: "3" });
    for (let n = 0; n < 5; n++) await post(LIST, { authorization: "Bearer wrong" });
    expect(await (await post(" ".repeat(5_000_000))).text()).toContain("over the limit of 4 MiB");
    expect((await post("{")).status).toBe(400);
    expect((await post(LIST)).status).toBe(200);
    const refused = await post(LIST);
    expect([refused.status, Number(refused.headers.get("retry-after")) > 0]).toEqual([429, true]);
  });

  test("a named token has its own systems and rights, is stored hashed, and rotates without a restart", async () => {
    const { connect, stateDir, kept, post } = await startService();
    const store = new TokenStore(stateDir, () => {});
    const reader = store.issue("reader", { writes: [] });
    const outsider = store.issue("outsider", { systems: ["other"], writes: ["all"] });
    expect(kept("tokens/reader.json")).not.toContain(reader);
    const [asReader, asOutsider] = [
      await connect("1.x", { token: reader }),
      await connect("current", { token: outsider }),
    ];
    expect(await asReader("lamps_describe", { name: "desk" })).toBe("office/desk is at 10.");
    expect(await asReader("lab_call", { name: "lamps_dim", args: DIM })).toContain("your token may not use lamps_dim");
    expect(await asOutsider("lamps_list")).toContain("No tool named");

    const rotated = store.issue("reader", { writes: [] });
    const statuses = await Promise.all(
      [reader, rotated].map(async (token) => (await post(LIST, { authorization: `Bearer ${token}` })).status),
    );
    expect(statuses).toEqual([401, 200]);
  });

  test("a token's rights never exceed the server's", async () => {
    const { connect, stateDir } = await startService({ HOMELAB_WRITES: "" });
    const call = await connect("current", {
      token: new TokenStore(stateDir, () => {}).issue("bold", { writes: ["all"] }),
    });
    expect(await call("lamps_dim", DIM)).toContain("HOMELAB_WRITES");
  });

  test("plans, pages and audit records do not cross between callers", async () => {
    const { connect, stateDir, state } = await startService({}, manyLamps);
    const store = new TokenStore(stateDir, () => {});
    const [one, two] = await Promise.all(
      ["one", "two"].map((name) => connect("1.x", { token: store.issue(name, { writes: ["all"] }) })),
    );
    expect(await two!("lab_confirm", planIn(await one!("lamps_dim", DIM)))).toContain("you have no plan");
    const page = /page=(\S+)/.exec(await one!("lamps_list"))![1];
    expect(await two!("lab_more", { page })).toContain("unknown or has expired");
    expect(await one!("lab_more", { page })).toContain("loft/spot59");
    expect(await two!("lab_audit")).not.toContain("token one");
    expect(state.writes).toBe(0);
  });

  test("many clients at once each get their own replies", async () => {
    const { connect } = await startService({}, manyLamps);
    const answers = manyLamps.slice(0, 30).map(async ({ name, level }, n) => {
      const call = await connect(CLIENTS[n % 3]!);
      expect(await Promise.all([1, 2, 3].map(() => call("lamps_describe", { name })))).toEqual(
        Array(3).fill(`loft/${name} is at ${level}.`),
      );
    });
    await Promise.all(answers);
  });
});

test("metrics count calls and upstream requests, and say which systems are up", async () => {
  const { connect, url } = await startService({ OTHER_TOKEN: "has-no-url" });
  const call = await connect("current");
  await call("lamps_list");
  await call("no such tool");
  const text = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${TOKEN}` } })).text();
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'homelab_tool_calls_total{tool="lamps_list",outcome="ok"} 1',
      'homelab_tool_calls_total{tool="other",outcome="error"} 1',
      'homelab_tool_answer_characters_count{tool="lamps_list"} 1',
      'homelab_upstream_requests_total{system="lamps",result="ok"} 1',
      'homelab_tool_calls_total{tool="lab_confirm",outcome="error"} 0',
      'homelab_system_up{system="other"} 0',
    ]),
  );
});

test("a token that is limited to some systems gets only their metrics", async () => {
  const { connect, url, stateDir } = await startService({ OTHER_TOKEN: "has-no-url" });
  await (
    await connect("1.x", { canAsk: false })
  )("lamps_dim", DIM);
  const metricsOf = async (system: string) => {
    const token = new TokenStore(stateDir, () => {}).issue(system, { systems: [system], writes: [] });
    const text = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text();
    return text.split("\n").filter((line) => /^\w/.test(line));
  };
  expect(await metricsOf("other")).toEqual(['homelab_system_up{system="other"} 0', "homelab_plans_waiting 0"]);
  const own = await metricsOf("lamps");
  expect(own.filter((line) => !line.includes('="lamps'))).toEqual(["homelab_plans_waiting 1"]);
  expect(own).toContain('homelab_tool_calls_total{tool="lamps_dim",outcome="planned"} 1');
  expect(own).toContain('homelab_tool_duration_seconds_bucket{le="+Inf",tool="lamps_dim"} 1');
});

describe("the page", () => {
  async function withWaitingPlan(args = DIM) {
    const service = await startService({}, [{ id: 9, room: "<b>x", name: "<script>alert(1)</script>", level: 1 }]);
    const call = await service.connect("1.x", { canAsk: false });
    const plan = planIn(await call("lamps_dim", args));
    const send = (path: string, fields: Record<string, string>, headers = {}) =>
      fetch(service.url + path, { method: "POST", body: new URLSearchParams(fields), headers, redirect: "manual" });
    const cookie = (await send("/login", { password: service.kept("page-password") })).headers
      .get("set-cookie")!
      .split(";")[0]!;
    const view = async (path: string) => (await fetch(service.url + path, { headers: { cookie } })).text();
    const secret = /name="secret" value="(.*?)"/.exec(await view("/approvals"))![1]!;
    return { ...service, call, plan, send, cookie, view, approval: { plan: plan.plan, decision: "approve", secret } };
  }

  test("approves a plan for a client that cannot ask", async () => {
    const { call, plan, send, cookie, approval, view, url } = await withWaitingPlan();
    expect(await call("lab_confirm", plan)).toContain(`approve it at ${url}/approvals`);
    expect(await view("/approvals")).toContain("level: 10 → 80");
    expect((await send("/approvals", approval, { cookie })).status).toBe(200);
    expect(await call("lab_confirm", plan)).toContain("office/desk is at 80.");
    expect(await view("/audit")).toContain("by page");
  });

  test("a link, an MCP token, another site's form or a wrong name approves nothing", async () => {
    const { call, plan, send, cookie, approval, view, state } = await withWaitingPlan({
      ...DIM,
      risk: "irreversible",
    } as never);
    const named = { ...approval, name: "office/desk" };
    await view(`/approvals?${new URLSearchParams(named)}`);
    const attempts = [
      send("/approvals", named, { authorization: `Bearer ${TOKEN}` }),
      send("/login", { password: TOKEN }),
      send("/approvals", { ...named, secret: "" }, { cookie }),
      send("/approvals", named, { cookie, origin: "https://evil.example" }),
      send("/approvals", { ...named, name: "desk" }, { cookie }),
    ];
    expect((await Promise.all(attempts)).map(({ status }) => status)).toEqual([401, 401, 403, 403, 409]);
    expect(await call("lab_confirm", plan)).toContain("a person must approve");
    await send("/approvals", { ...approval, decision: "decline" }, { cookie });
    expect(await call("lab_confirm", plan)).toContain("was declined (page)");
    expect(state.writes).toBe(0);
  });

  test("names stay text", async () => {
    const { view } = await withWaitingPlan({ name: "<script>alert(1)</script>", level: 2 });
    for (const text of await Promise.all(["/approvals", "/audit"].map(view))) {
      expect(text).toContain("&lt;script&gt;");
      expect(text).not.toMatch(/<script|<b>/);
    }
  });

  test("the overview shows each problem's parts as they are, redacted", async () => {
    const { view, homelab } = await withWaitingPlan();
    const finding = { about: {}, subject: "hall: <left>", problem: 'says "token=abc123def456. Behind it: nothing"' };
    const health = async () => ({ counts: ["2 on; 1 off"], findings: [finding] });
    const [instance] = homelab.lab.instances;
    Object.assign(instance!, { plugin: { ...instance!.plugin, facets: { health } } });
    const page = await view("/");
    expect(page).toContain("<h2>hall: &lt;left&gt;</h2>");
    expect(page).toContain("<p>says &quot;token=[redacted] Behind it: nothing&quot;</p>");
    expect(page).toContain("<li>lamps: 2 on; 1 off</li>");
  });

  test("guessing the password is slowed", async () => {
    const { send } = await withWaitingPlan();
    await vi.waitFor(async () => expect((await send("/login", { password: "guess" })).status).toBe(429), {
      timeout: 30_000,
      interval: 1,
    });
  });
});
