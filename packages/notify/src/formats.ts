export const KINDS = ["slack", "discord", "ntfy", "webhook"] as const;
export type Kind = (typeof KINDS)[number];

export interface Message {
  event: "message" | "approval" | "problems";
  title?: string;
  text: string;
  /** One of our own addresses, never a caller's. */
  link?: string;
  isUrgent?: boolean;
}

export interface Post {
  /** With any query. */
  path: string;
  json: unknown;
}

const DISCORD_CHARACTERS = 2000;
/** ntfy takes 8 KiB of JSON, which must hold the title too, and escaping can double the text. */
const NTFY_BYTES = 3500;
const SUPPRESS_EMBEDS = 4;

/** Every text goes in a JSON body, where it cannot become a header. */
export const FORMATS: Record<Kind, (message: Message, url: URL) => Post> = {
  slack({ title, text, link }, { pathname, search }) {
    // Slack's mentions and disguised links all start with "<".
    const escaped = withoutMentions(lines(title, text))
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;");
    return { path: pathname + search, json: { text: lines(escaped, link), unfurl_links: false, unfurl_media: false } };
  },
  discord({ title, text, link = "" }, { pathname, searchParams }) {
    // [words](address) would be a disguised link.
    const escaped = lines(title, text).replace(/[\\[]/g, "\\$&");
    const content = lines(cut(escaped, DISCORD_CHARACTERS - link.length - 1, "utf16le"), link);
    // Without wait, Discord answers before it knows that the message was saved.
    const query = new URLSearchParams({ ...Object.fromEntries(searchParams), wait: "true" });
    return { path: `${pathname}?${query}`, json: { content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS } };
  },
  ntfy({ title, text, link, isUrgent }, { pathname, search }) {
    // JSON is published at the server's root, not at the topic.
    const [, root, topic] = /^(.*\/)([^/]+)\/?$/.exec(pathname) ?? [];
    const message = lines(cut(text, NTFY_BYTES - Buffer.byteLength(link ?? ""), "utf8"), link);
    return { path: root + search, json: { topic, title, message, click: link, priority: isUrgent ? 4 : 3 } };
  },
  webhook: ({ event, title, text, link, isUrgent = false }, { pathname, search }) => ({
    path: pathname + search,
    json: { version: 1, event, title, text, link, urgent: isUrgent },
  }),
};

/** Servers that take Slack's format, such as Mattermost, ping on a plain @channel. A word joiner is invisible. */
function withoutMentions(text: string): string {
  return text.replace(/@(?=(?:channel|here|all|everyone)(?![a-z0-9]))/gi, "@\u2060");
}

function lines(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** To `most` code units of that encoding, with no half of a character left. */
function cut(text: string, most: number, encoding: "utf8" | "utf16le"): string {
  const unit = encoding === "utf8" ? 1 : 2;
  const encoded = Buffer.from(text, encoding);
  if (encoded.length <= most * unit) return text;
  return `${encoded.toString(encoding, 0, (most - 3) * unit).replace(/[\ufffd\ud800-\udbff]$/u, "")}…`;
}
