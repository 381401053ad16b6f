import { html } from "hono/html";

/** Built with the `html` tag, which escapes every value. */
export type Html = ReturnType<typeof html>;

// Relative, so that the page also works behind a proxy's path prefix.
export const PLACES = [
  { name: "Overview", path: "./" },
  { name: "Map", path: "map" },
  { name: "Approvals", path: "approvals" },
  { name: "Audit", path: "audit" },
] as const;

export type Place = (typeof PLACES)[number]["name"];

interface Frame {
  place: Place;
  content: Html;
  formSecret: string;
  waiting: number;
  isDemo: boolean;
}

export function layout({ place, content, formSecret, waiting, isDemo }: Frame): Html {
  const links = PLACES.map(({ name, path }) => {
    const badge = name === "Approvals" && waiting > 0 ? html` <span class="badge">${waiting}</span>` : "";
    return html`<a href="${path}" aria-current="${name === place ? "page" : "false"}">${name}${badge}</a>`;
  });
  return documentOf(
    place,
    html`<header>
        <strong>Homelab${isDemo ? html` <span class="tag">demo data</span>` : ""}</strong>
        <form method="post" action="logout">
          <input type="hidden" name="secret" value="${formSecret}" /><button class="plain">Log out</button>
        </form>
      </header>
      <nav>${links}</nav>
      <main>${content}</main>`,
  );
}

export function loginView(next: string, complaint?: string): Html {
  return documentOf(
    "Log in",
    html`<main class="narrow">
      <h1>Homelab</h1>
      ${complaint && html`<p class="notice" role="alert">${complaint}</p>`}
      <form method="post" action="login" class="card">
        <input type="hidden" name="next" value="${next}" />
        <label
          >Password <input type="password" name="password" autocomplete="current-password" required autofocus
        /></label>
        <button class="primary">Log in</button>
      </form>
    </main>`,
  );
}

function documentOf(title: string, body: Html): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Homelab</title>
        <link rel="stylesheet" href="style.css" />
      </head>
      <body>
        ${body}
      </body>
    </html>`;
}
