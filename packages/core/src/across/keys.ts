import { isIP } from "node:net";
import type { Identity } from "../plugin/facets.js";

/** Strongest first. */
export const KEY_TYPES = ["ref", "alias", "uuid", "mac", "endpoint", "url", "ip", "host"] as const;
export type KeyType = (typeof KEY_TYPES)[number];
/** A type and a normalised value: `ip 192.0.2.1`. */
export type Key = `${KeyType} ${string}`;

/** Boards that were never given a UUID all report one of these. */
const PLACEHOLDER_UUID = /^(?:0+|f+|03000200040005000006000700080009)$/;
const LOCAL_ADDRESS = /^(?:127\.|169\.254\.|0\.0\.0\.0$|::1?$|fe80:)/;

export function typeOfKey(key: Key): KeyType {
  return key.slice(0, key.indexOf(" ")) as KeyType;
}

/** An identity's keys, strongest first, spelled the same whichever system gave them. */
export function keysOf(identity: Identity): Key[] {
  const keys: Key[] = [];
  const add = (values: Identity["ref"], toKey: (value: string) => Key | undefined): void => {
    for (const value of Array.isArray(values) ? values : [values]) {
      const key = value && toKey(value);
      if (key) keys.push(key);
    }
  };
  add(identity.ref, (ref) => `ref ${ref}`);
  add(identity.uuid, uuidKey);
  add(identity.mac, (mac) => `mac ${hexDigits(mac)}`);
  add(identity.endpoint, endpointKey);
  add(identity.url, urlKey);
  add(identity.ip, machineKey);
  add(identity.host, machineKey);
  return keys;
}

/** The keys that something typed by a person could be, most exact first. */
export function keysInText(typed: string): Key[] {
  const text = typed.trim();
  if (/^(?:[0-9a-f]{2}[:-]){5}[0-9a-f]{2}$/i.test(text)) return keysOf({ mac: text });
  if (/^[0-9a-f]{8}-[0-9a-f-]{27}$/i.test(text)) return keysOf({ uuid: text });
  if (isIP(text)) return keysOf({ ip: text });
  const url = parseLoosely(text);
  if (!url) return [];
  const segments = url.pathname.split("/").filter(Boolean).slice(0, 10);
  const prefixes = segments.map(
    (_, dropped) => `${url.host}/${segments.slice(0, segments.length - dropped).join("/")}`,
  );
  // "namespace/name" is not a URL on a machine called "namespace".
  const isMachine = segments.length === 0 || text.includes("://");
  return keysOf({
    endpoint: url.port ? url.host : undefined,
    url: [...prefixes, url.host],
    host: isMachine ? url.hostname : undefined,
  });
}

function hexDigits(text: string): string {
  return text.toLowerCase().replace(/[^0-9a-f]/g, "");
}

function uuidKey(uuid: string): Key | undefined {
  return PLACEHOLDER_UUID.test(hexDigits(uuid)) ? undefined : `uuid ${hexDigits(uuid)}`;
}

function machineKey(address: string): Key | undefined {
  const name = machineName(address);
  if (name === "localhost" || LOCAL_ADDRESS.test(name)) return undefined;
  return isIP(name) ? `ip ${name}` : `host ${name}`;
}

/** An address without brackets or prefix length, or a host name without its domain. */
function machineName(address: string): string {
  const bare = address.toLowerCase().replace(/^\[|\]$|\/\d+$/g, "");
  return isIP(bare) ? bare : (bare.split(".")[0] ?? bare);
}

function endpointKey(endpoint: string): Key {
  const colon = endpoint.lastIndexOf(":");
  return colon < 0
    ? `endpoint ${machineName(endpoint)}`
    : `endpoint ${machineName(endpoint.slice(0, colon))}${endpoint.slice(colon)}`;
}

function urlKey(text: string): Key | undefined {
  const url = parseLoosely(text);
  return url && `url ${url.host}${url.pathname.replace(/\/+$/, "")}`;
}

function parseLoosely(text: string): URL | undefined {
  const full = text.includes("://") ? text : `https://${text}`;
  // URL would read a bare number, such as a VM's id, as an IP address.
  return URL.canParse(full) && !/^\d+$/.test(text) ? new URL(full) : undefined;
}
