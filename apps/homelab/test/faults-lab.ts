import type { Plugin } from "@homelab/mcp-core";
import { planIn, startTestServer, type TestServer } from "@homelab/mcp-core/testing";
import { EXAMPLES } from "./demo-calls.js";
import { type Certificate, type Proxy, startProxy } from "./faults-proxy.js";

export type Settings = Record<string, any>;
export type ToolCall = [tool: string, args: Record<string, unknown>];

export interface Rig {
  /** Seconds that a read may take. */
  timeout?: number;
  /** One upstream, counted in the order that the demo starts them, speaks TLS. */
  tls?: { upstream: number; certificate: Certificate; settings(demo: Settings, url: string): Settings };
}

export interface ProxiedLab extends TestServer {
  /** By plugin id. */
  proxies: Record<string, Proxy[]>;
}

/** Runs `work` on the demo lab of these plugins, with a proxy before every stand-in. */
export async function withProxiedLab<T>(plugins: Plugin[], rig: Rig, work: (lab: ProxiedLab) => Promise<T>) {
  const proxies: Record<string, Proxy[]> = {};
  const proxied = (plugin: Plugin): Plugin => ({
    ...plugin,
    async demo(context) {
      const own: Proxy[] = (proxies[plugin.id] = []);
      let started = 0;
      const demo = await plugin.demo!({
        ...context,
        async serve(app) {
          const index = started++;
          const certificate = rig.tls?.upstream === index ? rig.tls.certificate : undefined;
          own[index] = await startProxy(await context.serve(app), certificate);
          return own[index].url;
        },
      });
      return rig.tls ? { ...demo, settings: rig.tls.settings(demo.settings, own[rig.tls.upstream]!.url) } : demo;
    },
  });
  const env = { HOMELAB_TIMEOUT: String(rig.timeout ?? 30), HOMELAB_LOG_LEVEL: "error", HOMELAB_WRITES: "all" };
  const server = await startTestServer({ plugins: plugins.map(proxied), demo: true, env });
  try {
    return await work({ ...server, proxies });
  } finally {
    await server.close();
    for (const proxy of Object.values(proxies).flat()) proxy.stop();
  }
}

export interface Upstream {
  title: string;
  plugin: Plugin;
  index: number;
  /** The reads that ask it on a fresh server, or if there are none, the changes that do. */
  calls: ToolCall[];
}

/** Makes a call, and confirms it if it is a preview. */
export async function perform({ homelab }: TestServer, [tool, args]: ToolCall) {
  const reply = await homelab.call(tool, args);
  const isPreview = homelab.catalogue.get(tool)?.effect === "plan" && !reply.isError;
  return isPreview ? homelab.call(`${homelab.lab.prefix}_confirm`, planIn(reply.text)) : reply;
}

/** A plugin's HTTP upstreams, found by running its demo. */
export async function upstreamsOf(plugin: Plugin): Promise<Upstream[]> {
  const { count, tools } = await withProxiedLab([plugin], {}, async ({ proxies, homelab }) => ({
    count: proxies[plugin.id]!.length,
    tools: [...homelab.catalogue.values()]
      .map(({ name, schema, effect }) => ({ name, schema, effect, args: EXAMPLES[name]?.[0] ?? {} }))
      .filter(({ schema, args }) => schema.safeParse(args).success),
  }));
  const upstreams = Array.from({ length: count }, (_, index): Upstream => {
    return { title: count > 1 ? `${plugin.id} ${index + 1} of ${count}` : plugin.id, plugin, index, calls: [] };
  });
  for (const effect of ["read", "plan"]) {
    const unreached = upstreams.filter(({ calls }) => calls.length === 0);
    for (const { name, args } of tools.filter((tool) => unreached.length > 0 && tool.effect === effect)) {
      await withProxiedLab([plugin], {}, async (lab) => {
        // Names for addresses are a courtesy, which no answer depends on.
        lab.homelab.lab.pages.addresses.namer = async () => (text) => text;
        if ((await perform(lab, [name, args])).isError) return;
        for (const { index, calls } of unreached)
          if (lab.proxies[plugin.id]![index]!.requests) calls.push([name, args]);
      });
    }
  }
  return upstreams;
}

/** The settings with `more` beside the one that holds `url`. */
export function besideUrl(settings: Settings, url: string, more: Settings): Settings {
  const holdsUrl = Object.values(settings)
    .flat()
    .some((value) => typeof value === "string" && value.startsWith(url));
  if (holdsUrl) return { ...settings, ...more };
  const within = (value: any): unknown => {
    if (Array.isArray(value)) return value.map(within);
    return value && typeof value === "object" ? besideUrl(value, url, more) : value;
  };
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, within(value)]));
}
