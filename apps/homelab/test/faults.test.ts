// Every HTTP upstream of every plugin, through every fault. A plugin takes part by being in the aggregator.
import { dirname } from "node:path";
import { plugins } from "@homelab/mcp";
import { describe, expect, test, vi } from "vitest";
import { caFile, certificates } from "./faults-certificates.js";
import {
  besideUrl,
  perform,
  type ProxiedLab,
  type Settings,
  type ToolCall,
  type Upstream,
  upstreamsOf,
  withProxiedLab,
} from "./faults-lab.js";
import { type Fault, pour, startProxy } from "./faults-proxy.js";
import { crashesIn, leaksIn } from "./sweep.js";

// Most of each test is waiting.
vi.setConfig({ maxConcurrency: 12, testTimeout: 120_000 });

const HTML = { "content-type": "text/html" };
const JSON_TYPE = { "content-type": "application/json" };
const page = (title: string) => `<!DOCTYPE html><html><title>${title}</title>${"<p>markup</p>".repeat(500)}</html>`;
const PATIENCE = { timeout: 25_000, interval: 250 };
const FILLER = Buffer.from('{"filler":true},'.repeat(65_536));

function* endless() {
  yield '{"items":[';
  for (;;) yield FILLER;
}

const FAULTS: Record<string, { says: RegExp; fault?: Fault; timeout?: number; mostCalls?: number }> = {
  "is down at the start": { says: /connection refused/ },
  hangs: { says: /no answer in/, fault: () => {}, timeout: 1 },
  "hangs half way": {
    says: /no answer in/,
    fault: ({ response }) => response.writeHead(200, JSON_TYPE).write('{"items":['),
    timeout: 1,
  },
  "resets half way": {
    says: /connection was reset/,
    fault: ({ response }) => response.writeHead(200, JSON_TYPE).write('{"items":[', () => response.destroy()),
  },
  "answers 502 in HTML": {
    says: /502: Bad Gateway/,
    fault: ({ response }) => response.writeHead(502, HTML).end(page("Bad Gateway")),
  },
  "answers with a login page": {
    says: /web page, probably a login|has no SOAP API/,
    fault: ({ response }) => response.writeHead(200, HTML).end(page("Sign in")),
  },
  "cuts its document short": {
    says: /broken JSON|unusable reply|was cut short/,
    async fault({ response, real }) {
      const { status, headers, body } = await real();
      const isDocument = /^\s*[[{<]/.test(body.toString());
      delete headers["content-length"];
      response.writeHead(status, headers).end(isDocument ? body.subarray(0, body.length >> 1) : body);
    },
  },
  "answers 401": {
    says: /401|refused the (?:login|credentials|token)/,
    fault: ({ response }) => response.writeHead(401, JSON_TYPE).end('{"message":"Unauthorized"}'),
  },
  "answers 429": {
    says: /429.*in 120s/,
    fault: ({ response }) => response.writeHead(429, { "retry-after": "120" }).end(),
  },
  "sends an endless body": {
    // On a busy machine a tool's own short limit can come first, but never the call's own.
    says: /sent more than|no answer in \d(?:\.\d)?s/,
    timeout: 90,
    mostCalls: 2,
    fault: ({ response }) => pour(response, "application/json", endless()),
  },
};

/** What does not apply to a plugin. */
const LEFT_OUT: Record<string, string[]> = {
  // These two take their trust from a kubeconfig and a Docker context, which have no pins.
  k8s: ["pin"],
  docker: ["pin"],
  // A 2xx is the whole receipt, Slack and Discord have public certificates, and a change waits for half a minute.
  notify: ["cuts its document short", "pin", "private CA", "hangs", "hangs half way"],
};

const upstreams = (await Promise.all(plugins.map(upstreamsOf))).flat();

function askAll(lab: ProxiedLab, { calls }: Upstream) {
  return Promise.all(calls.map(async (call) => ({ call: call[0], ...(await perform(lab, call)) })));
}

/** Every read names the fault: as a short error, or beside what other upstreams said. */
async function expectReported(lab: ProxiedLab, upstream: Upstream, says: RegExp) {
  const answers = await askAll(lab, upstream);
  const isUnfit = ({ text, isError }: (typeof answers)[number]) =>
    !says.test(text) || /<\/?(?:html|p)>|No problems\./.test(text) || (isError && /.{400}/.test(text));
  const unfit = [...answers.filter(isUnfit), ...crashesIn(answers)];
  expect(unfit.map(({ call, text }) => `${call}: ${text.slice(0, 700)}`)).toEqual([]);
  expect(leaksIn(answers, ["canary-"])).toEqual([]);
}

/** Waits far less than any cache keeps a thing, since a busy machine can miss a source's own short limit. */
function expectWorking(lab: ProxiedLab, upstream: Upstream, fault: RegExp) {
  const check = async () => {
    const failed = (await askAll(lab, upstream)).filter(({ text, isError }) => isError || reportsFault(text));
    expect(failed.map(({ call, text }) => `${call}: ${text.slice(-400)}`)).toEqual([]);
  };
  // The demo's own story has refused connections too.
  const reportsFault = (text: string) => fault.test(/^Not (?:checked|read)[^]*/m.exec(text)?.[0].slice(0, 300) ?? "");
  return vi.waitFor(check, PATIENCE);
}

/** Docker's settings are those of its own CLI. */
function trusting(trust: Settings, { plugin }: Upstream) {
  return (demo: Settings, url: string): Settings =>
    plugin.id === "docker"
      ? { ...demo, host: url.replace("https", "tcp"), tlsVerify: true, certPath: trust.caFile && dirname(caFile) }
      : besideUrl(demo, url, trust);
}

test("every upstream is reached by some call", () => {
  expect(upstreams.length).toBeGreaterThan(10);
  expect(upstreams.filter(({ calls }) => calls.length === 0).map(({ title }) => title)).toEqual([]);
});

describe.concurrent.each(upstreams)("$title", (upstream) => {
  const { plugin, index } = upstream;
  const proxyIn = (lab: ProxiedLab) => lab.proxies[plugin.id]![index]!;

  const applies = (name: string) => !LEFT_OUT[plugin.id]?.includes(name);

  test.each(Object.keys(FAULTS).filter(applies))("%s, and comes back", (name) => {
    const { says, fault, timeout, mostCalls } = FAULTS[name]!;
    return withProxiedLab([plugin], { timeout }, async (lab) => {
      const proxy = proxyIn(lab);
      if (fault) proxy.fault = fault;
      else proxy.stop();
      // A tool that is slow by nature has a deadline of its own, of minutes.
      const isPrompt = ([name]: ToolCall) => !plugin.tools.some((tool) => tool.name === name && "timeout" in tool);
      const calls = upstream.calls.filter((call) => !timeout || isPrompt(call)).slice(0, mostCalls);
      await expectReported(lab, { ...upstream, calls }, says);
      // The router takes one request at a time, so one that hangs must end first: by a reset, or after a minute.
      if (plugin.id === "orbi") proxy.stop();
      await proxy.mend();
      lab.homelab.lab.settings.timeout = 30;
      const before = proxy.requests;
      await expectWorking(lab, upstream, says);
      expect(proxy.requests).toBeGreaterThan(before);
    });
  });

  test("redirects to another host, which gets no request", () =>
    withProxiedLab([plugin], {}, async (lab) => {
      const proxy = proxyIn(lab);
      const other = await startProxy(proxy.url);
      proxy.fault = ({ request, response }) => response.writeHead(307, { location: other.url + request.url }).end();
      await expectReported(lab, upstream, /redirects to .* not followed/).finally(other.stop);
      expect(other.requests).toBe(0);
      await proxy.mend();
      await expectWorking(lab, upstream, /redirects/);
    }));

  test.each(["private CA"].filter(applies))("with a %s, only its valid certificate is trusted", () => {
    const tls = { upstream: index, certificate: certificates.selfSigned, settings: trusting({ caFile }, upstream) };
    return withProxiedLab([plugin], { tls }, async (lab) => {
      const proxy = proxyIn(lab);
      await expectReported(lab, upstream, /untrusted certificate: self-signed/);
      proxy.present(certificates.expired);
      // A plugin may keep a failure for a few seconds, to spare a rate limit.
      await vi.waitFor(() => expectReported(lab, upstream, /certificate has expired/), PATIENCE);
      proxy.present(certificates.ofAnotherHost);
      await vi.waitFor(() => expectReported(lab, upstream, /untrusted certificate: .*does not match/), PATIENCE);
      expect(proxy.requests).toBe(0);
      proxy.present(certificates.signed);
      await expectWorking(lab, upstream, /certificate/);
    });
  });

  test("is self-signed, and nothing is sent to it", () => {
    const tls = { upstream: index, certificate: certificates.selfSigned, settings: trusting({}, upstream) };
    return withProxiedLab([plugin], { tls }, async (lab) => {
      await expectReported(lab, upstream, /untrusted certificate: self-signed/);
      expect(proxyIn(lab).requests).toBe(0);
    });
  });

  test.each(["pin"].filter(applies))("with a %s, no other certificate is trusted", () => {
    const { fingerprint } = certificates.selfSigned;
    const tls = { upstream: index, certificate: certificates.signed, settings: trusting({ fingerprint }, upstream) };
    return withProxiedLab([plugin], { tls }, async (lab) => {
      const proxy = proxyIn(lab);
      await expectReported(lab, upstream, /not the pinned one/);
      expect(proxy.requests).toBe(0);
      proxy.present(certificates.selfSigned);
      await expectWorking(lab, upstream, /pinned/);
    });
  });
});

test("calls that wait on upstreams that hang hold up no other", () =>
  withProxiedLab(plugins, { timeout: 600 }, async ({ homelab, proxies }) => {
    const working = upstreams.find(({ plugin }) => plugin.id === "alertmanager")!;
    const hanging = upstreams.filter((upstream) => upstream !== working);
    for (const { plugin, index } of hanging) proxies[plugin.id]![index]!.fault = () => {};
    const cancel = new AbortController();
    const waiting = hanging
      .flatMap(({ calls }) => calls.filter(([tool]) => homelab.catalogue.get(tool)?.effect === "read"))
      .map(([tool, args]) => homelab.call(tool, args, { signal: cancel.signal }));

    expect((await homelab.call("alertmanager_alerts")).text).toContain("TargetDown");
    const overview = await homelab.call("lab_overview");
    expect(overview.text).toMatch(/Not checked: .*k8s[^;]* gave no answer in 4s/);
    cancel.abort();
    const endings = (await Promise.all(waiting)).map(({ text }) => text);
    expect(endings.filter((text) => !/cancelled|no answer in/.test(text))).toEqual([]);
  }));
