import { findOne, LabError, quote, type SshHost } from "@homelab/mcp-core";
import * as z from "zod";

export interface Host {
  name: string;
  /** Every group that it is in, also through a child group, except `all` and `ungrouped`. */
  groups: string[];
  variables: Record<string, unknown>;
}

const groupSchema = z.object({
  hosts: z.array(z.string()).default([]),
  children: z.array(z.string()).default([]),
  hostvars: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
});

/** What `ansible-inventory --list` prints: groups by name, and `_meta`, which has the variables. */
export const inventorySchema = z.record(z.string(), groupSchema).transform(({ _meta, ...groups }): Host[] => {
  const groupsOf = new Map<string, Set<string>>();
  const visit = (group: string, above: string[]): void => {
    const path = group === "all" || group === "ungrouped" ? above : [...above, group];
    for (const host of groups[group]?.hosts ?? [])
      groupsOf.set(host, new Set([...(groupsOf.get(host) ?? []), ...path]));
    for (const child of groups[group]?.children ?? []) visit(child, path);
  };
  visit("all", []);
  return [...groupsOf].map(([name, own]) => ({ name, groups: [...own], variables: _meta?.hostvars[name] ?? {} }));
});

/** How Ansible reaches a host. A value that is a template is left out, since only Ansible can work it out. */
export function connectionOf({ name, variables }: Host): Omit<SshHost, "groups"> & { isSsh: boolean } {
  const given = (key: string): unknown => variables[`ansible_${key}`] ?? variables[`ansible_ssh_${key}`];
  const isLiteral = (key: string): boolean => typeof given(key) !== "object" && !/\{[{%]/.test(String(given(key)));
  const read = (key: string): string | undefined =>
    given(key) !== undefined && isLiteral(key) ? String(given(key)) : undefined;
  return {
    name,
    address: read("host") ?? name,
    user: read("user"),
    port: Number(read("port")) || undefined,
    keyFile: read("private_key_file"),
    isSsh:
      ["connection", "host", "user", "port"].every(isLiteral) && /(?:ssh|smart)$/.test(read("connection") ?? "ssh"),
  };
}

/**
 * The hosts of a pattern: names, groups and globs, with `!` to leave out and `&` to intersect. It is worked out
 * here, because Ansible would read `@file`, evaluate a template, or pass over a mistyped name with a warning.
 */
export async function matchHosts(pattern: string, hosts: Host[]): Promise<Host[]> {
  const { default: picomatch } = await import("picomatch");
  const known = [...new Set(["all", ...hosts.flatMap(({ name, groups }) => [name, ...groups])])];
  const matching = (term: string): Host[] => {
    const globbed =
      /^[\w.*-]{1,100}$/.test(term) && term.includes("*") ? known.filter((name) => picomatch.isMatch(name, term)) : [];
    const names =
      globbed.length > 0 ? globbed : [findOne(term, known, { what: "host or group", names: (name) => [name] })];
    const isAll = term === "*" || (globbed.length === 0 && names[0] === "all");
    return hosts.filter(({ name, groups }) => isAll || [name, ...groups].some((own) => names.includes(own)));
  };
  // A colon parts terms as a comma does, unless it is inside an IPv6 address.
  const terms = pattern
    .split(",")
    .map((term) => term.trim())
    .flatMap((term) => (known.includes(term.replace(/^[!&]/, "")) ? term : term.split(":")))
    .filter(Boolean);
  const marked = (mark: string): Host[][] =>
    terms.filter((term) => term[0] === mark).map((term) => matching(term.slice(1)));
  const plain = terms.filter((term) => !/^[!&]/.test(term));
  const start = plain.length > 0 || terms.length === 0 ? plain.flatMap(matching) : hosts;
  const [required, excluded] = [marked("&"), marked("!").flat()];
  const chosen = hosts.filter(
    (host) => start.includes(host) && required.every((set) => set.includes(host)) && !excluded.includes(host),
  );
  if (chosen.length === 0) throw new LabError("not-found", `No host matches ${quote(pattern)}`);
  return chosen;
}
