import { basename } from "node:path";
import { findOne, isRecord, LabError, notFound, quote } from "@homelab/mcp-core";
import * as z from "zod";
import type { Ansible, ModuleRun, PlaybookRun } from "./client.js";
import { connectionOf, type Host, matchHosts } from "./inventory.js";
import type { Play } from "./run/listing.js";
import { leavesOf, maskVariables } from "./secrets.js";

export const hostsArgument = z.string().describe("Hosts, groups or globs: web,db,!nas");
export const objectArgument = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().meta({ json: true, description }).optional();

const TEMPLATE = /\{[{%#]|^#jinja2/;
/** A name that starts with an underscore is Ansible's own, such as `_ansible_check_mode`. */
const ARGUMENT_NAME = /^[a-z]\w*$/i;

export interface Prepared<Run> {
  run: Run;
  /** The inventory's hosts that it reaches. */
  hosts: Host[];
}

export function namesOfAllowed(path: string): string[] {
  return [path, basename(path), basename(path).replace(/\.ya?ml$/, ""), path.replace(/^(?:\w+\.){2}(?!ya?ml$)/, "")];
}

export function findAllowed(what: string, name: string, allowed: string[]): string {
  return findOne(name, allowed, { what, names: namesOfAllowed });
}

/** Checks a caller's arguments, and lists what the playbook would do with them. */
export async function preparePlaybook(
  client: Ansible,
  playbook: string,
  given: { hosts?: string; tags?: string[]; variables?: string },
): Promise<Prepared<PlaybookRun> & { plays: Play[] }> {
  const variables = given.variables ? allowedVariables(given.variables, client.settings.variables) : undefined;
  const inventory = await client.hosts();
  const limit = given.hosts ? (await matchHosts(given.hosts, inventory)).map(({ name }) => name) : undefined;
  const tags = given.tags?.length ? given.tags : undefined;
  const oddTag = tags?.find((tag) => !/^\w[\w.:-]*$/.test(tag));
  if (oddTag !== undefined) throw new LabError("input", `${quote(oddTag)} is not a tag`);

  const run = { playbook, limit, tags, variables };
  const plays = (await client.list(run)).filter(({ hosts }) => hosts.length > 0);
  if (plays.length === 0)
    throw new LabError("not-found", `No play of ${playbook} runs on ${given.hosts ? quote(given.hosts) : "any host"}`);
  const unused = tags?.find((tag) => !plays.some((play) => play.tags.includes(tag)));
  if (unused) {
    const known = (await client.list({ ...run, tags: undefined })).flatMap((play) => play.tags);
    throw notFound(`tag in ${playbook}`, unused, known);
  }
  return { run, plays, hosts: inventory.filter(({ name }) => plays.some(({ hosts }) => hosts.includes(name))) };
}

export async function prepareModule(
  client: Ansible,
  module: string,
  given: { hosts: string; args?: string; become?: boolean },
): Promise<Prepared<ModuleRun>> {
  const args = given.args ? objectIn("args", given.args) : {};
  const hosts = await client.hosts(given.hosts);
  return { run: { module, hosts: hosts.map(({ name }) => name), args, become: given.become }, hosts };
}

/** Where each host is reached. A plan is refused if this changes. */
export function placesOf(hosts: Host[]): unknown {
  return hosts.map(connectionOf).sort((a, b) => a.name.localeCompare(b.name));
}

function allowedVariables(json: string, allowed: string[]): Record<string, unknown> {
  const variables = objectIn("variables", json);
  // An extra variable beats every other, so any name could redirect a run or swap its interpreter.
  const stranger = Object.keys(variables).find((name) => !allowed.includes(name));
  if (stranger) throw notFound("allowed variable", stranger, allowed);
  // They are sent as literal text too, but a playbook can write a value into a file or condition that is evaluated.
  if (leavesOf(variables).some(([, value]) => TEMPLATE.test(value)))
    throw new LabError("input", "A variable cannot hold a Jinja template", { fix: "Give the value itself." });
  return variables;
}

function objectIn(argument: string, json: string): Record<string, unknown> {
  const data = parseJson(json);
  if (!isRecord(data)) throw new LabError("input", `${argument} must be a JSON object, such as {"name": "nginx"}`);
  const odd =
    Object.keys(data).find((name) => !ARGUMENT_NAME.test(name)) ??
    innerKeys(data).find((key) => /\{|^__ansible/.test(key));
  if (odd !== undefined) throw new LabError("input", `${quote(odd)} cannot be a name in ${argument}`);
  maskVariables(leavesOf(data));
  return data;
}

function innerKeys(data: unknown): string[] {
  if (typeof data !== "object" || data === null) return [];
  return Object.entries(data).flatMap(([key, value]) => [key, ...innerKeys(value)]);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
