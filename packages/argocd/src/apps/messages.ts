import { clip, quote } from "@homelab/mcp-core";

/** Layers that Argo CD wraps around the cause of an error. */
const WRAPPING = [
  /rpc error: code = \w+ desc = /g,
  /Failed to load (?:target|live) state: /g,
  /failed to generate manifests? (?:for source 1 of 1|in '[^']*'): /gi,
  /Manifest generation error \(cached\): /g,
  /failed to execute helm template command: /g,
  /failed to get command args to log: /g,
  /one or more objects failed to apply(?: \(dry run\))?, reason: /g,
  / ?Use --debug flag to render out invalid YAML/g,
];

/** A message cut down to its cause. */
export function tidy(message = "", most = 200): string {
  const cause = WRAPPING.reduce((text, wrapping) => text.replace(wrapping, ""), message)
    // A failed command is repeated with every --set value.
    .replace(/`(helm \w+) [^]*?(?:` failed(?: exit status \d+)?|$)/g, "$1 failed")
    // A failed patch is repeated with the whole object, a Secret's data too.
    .replace(/error when applying patch:\s[^]*?(?=\sfor: "|$)/g, "")
    .replace(/(?:for: "[^"]*": )?error when \w+ "\/(?:dev\/shm|tmp)\/[^"]*": /g, "")
    .replace(/(:\/\/)[^/\s]*@/g, "$1");
  return clip(cause, most);
}

export function quoteMessage(message: string | undefined, most = 200): string {
  return quote(tidy(message, most), most);
}

/** `Degraded: "its message"`, or the words alone. */
export function withMessage(words: string, message: string | undefined, most?: number): string {
  return message ? `${words}: ${quoteMessage(message, most)}` : words;
}
