import { setTimeout as sleep } from "node:timers/promises";
import type { NamedAddress } from "../plugin/facets.js";
import type { Redactor } from "../secrets/redactor.js";
import { renderLine } from "./render.js";

// An address on its own: not part of a URL, a network, a version or a quotation's first word.
const ADDRESS = /(?<![\w./@"'=-])(\d{1,3}(?:\.\d{1,3}){3})(:\d{1,5})?(?![\w/-]|\.\d)/g;
const FRESH_FOR = 60_000;
/** Names are a courtesy: an answer does not wait long for them. */
const LONGEST_WAIT = 750;

export function hasAddress(text: string): boolean {
  return text.search(ADDRESS) >= 0;
}

function mentions(text: string, name: string): boolean {
  const parts = text.split(name);
  return parts.slice(1).some((after, index) => !/[\w.-]$/.test(parts[index] ?? "") && !/^[\w-]/.test(after));
}

/** Puts `name (address)` wherever the lab knows the name. */
export class AddressBook {
  private readonly namesBySource = new Map<number, Map<string, string>>();
  private loadedAt = -Infinity;
  private firstLoad?: Promise<unknown>;

  /** Of two names for one address, the earlier source's is used. */
  constructor(
    private readonly sources: (() => Promise<NamedAddress[]>)[],
    private readonly redactor: Redactor,
  ) {}

  async namer(): Promise<(text: string) => string> {
    if (Date.now() - this.loadedAt > FRESH_FOR) {
      this.loadedAt = Date.now();
      const loading = Promise.allSettled(this.sources.map((source, index) => this.load(source, index)));
      this.firstLoad ??= Promise.race([loading, sleep(LONGEST_WAIT, undefined, { ref: false })]);
    }
    await this.firstLoad;
    const books = [...this.namesBySource].sort((a, b) => a[0] - b[0]).map(([, names]) => names);
    const nameOf = (address: string): string | undefined => books.find((names) => names.has(address))?.get(address);
    return (text) =>
      text.replace(ADDRESS, (address, ip: string, _port, at: number) => {
        // Every machine has its own loopback address, so only one with a port can have a name.
        const name = (ip.startsWith("127.") ? undefined : nameOf(ip)) ?? nameOf(address);
        if (!name) return address;
        const isNamedOrQuoted = text[at - 1] === "(" || text.slice(0, at).split('"').length % 2 === 0;
        return isNamedOrQuoted || mentions(text, name) ? address : `${name} (${address})`;
      });
  }

  private async load(source: () => Promise<NamedAddress[]>, index: number): Promise<void> {
    const entries = await source();
    const named = entries.filter(({ name, address }) => name && !address.startsWith(name));
    this.namesBySource.set(
      index,
      new Map(named.map(({ address, name }) => [address, renderLine(name, this.redactor).text().slice(0, 64)])),
    );
  }
}
