import { clip, maskSecrets, quote } from "@homelab/mcp-core";

/** Trackers and indexers put keys anywhere in a URL, under any name, so only its host is kept. */
export function withoutLinks(text: string): string {
  return text
    .replace(/magnet:\?\S*/gi, "(magnet link)")
    .replace(/\b(?:https?|udp)%3A%2F%2F\S*/gi, "(link)")
    .replace(/\b([a-z]{2,8}:\/\/)(?:[^\s/]{0,256}@)?([\w.:-]+|\[[\da-f:]+\](?::\d+)?)[^\s"'<>]*/gi, "$1$2");
}

/** A message from an app, an indexer or a tracker. */
export function said(text: string, most = 160): string {
  return quote(withoutLinks(text), most);
}

/** A title or a release's name. Until its metadata arrives, a torrent can be named by its magnet link. */
export function named(text: string): string {
  return clip(withoutLinks(text), 120);
}

/** A tracker may repeat its passkey in a message, outside any URL. */
export function maskPasskeysOf(trackerUrl: string): void {
  const afterHost = trackerUrl.replace(/^\w+:\/\/[^/?]*/, "");
  maskSecrets(afterHost.split(/[/?&=]/).filter((part) => part.length >= 8 && !/^(?:announce|scrape)/.test(part)));
}
