import { clip, type ConnectContext, explain, type Http, maskSecrets, redact } from "@homelab/mcp-core";
import { FORMATS, type Kind, KINDS, type Message } from "./formats.js";
import type { Settings } from "./settings.js";

export interface Channel {
  kind: Kind;
  url: URL;
  http: Http;
  /** How this server's latest message to it went. */
  last?: { time: number; failure?: string };
}

export interface Delivery {
  kind: Kind;
  error?: unknown;
}

const TITLES: Record<Kind, string> = { slack: "Slack", discord: "Discord", ntfy: "ntfy", webhook: "The webhook" };
/** A shorter part of a URL is too likely to be a word that other answers use. */
const SHORTEST_SECRET = 16;

export class Notifier {
  readonly channels: Channel[];
  readonly stateDir: string;

  constructor(
    readonly settings: Settings,
    { http, maskCredentials, stateDir }: ConnectContext,
  ) {
    const { ntfyToken, webhookHeaders, caFile } = settings;
    const extras = {
      slack: {},
      discord: {},
      ntfy: { token: ntfyToken, caFile },
      webhook: { headers: webhookHeaders, caFile },
    };
    this.stateDir = stateDir;
    this.channels = KINDS.flatMap((kind) => {
      const address = settings[`${kind}Url`];
      if (!address) return [];
      const url = new URL(address);
      maskCredentials(partsOf(url).filter((part) => part.length >= SHORTEST_SECRET));
      // The name keeps the address out of errors.
      return { kind, url, http: http({ url: new URL("/", url).href, name: TITLES[kind], ...extras[kind] }) };
    });
  }

  /** Sends once to each channel. One that fails holds up no other. */
  send(message: Message, channels = this.channels): Promise<Delivery[]> {
    const safe = { ...message, title: message.title && clip(message.title), text: outgoing(message.text) };
    return Promise.all(channels.map((channel) => deliver(channel, safe)));
  }

  /** For the server's own messages. It throws only if none went out, so that trying again repeats nothing. */
  async tell(message: Message): Promise<void> {
    const deliveries = await this.send(message);
    if (deliveries.every(({ error }) => error)) throw deliveries[0]?.error;
  }
}

/** Without secrets or control characters. It is redacted as a whole first, since a key spans lines. */
export function outgoing(text: string): string {
  return redact(text)
    .split("\n")
    .map((line) => clip(line, Infinity))
    .join("\n")
    .trim();
}

async function deliver(channel: Channel, message: Message): Promise<Delivery> {
  const { kind, url, http } = channel;
  const { path, json } = FORMATS[kind](message, url);
  try {
    await http.text(path, { method: "POST", json });
    channel.last = { time: Date.now() };
    return { kind };
  } catch (error) {
    // An error page may repeat the path that was asked for.
    maskSecrets(partsOf(url).filter((part) => part.length > 4));
    channel.last = { time: Date.now(), failure: clip(explain(error)) };
    return { kind, error };
  }
}

function partsOf({ pathname, searchParams }: URL): string[] {
  return [pathname, pathname.split("/").findLast(Boolean) ?? "", ...searchParams.values()];
}
