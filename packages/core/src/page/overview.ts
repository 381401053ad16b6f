import { html } from "hono/html";
import type { Homelab } from "../lab/homelab.js";
import type { Html } from "./layout.js";

/** The very answer that an assistant gets, so that both see one truth. */
export async function overviewView(homelab: Homelab): Promise<Html> {
  const { text } = await homelab.call(
    `${homelab.lab.prefix}_overview`,
    {},
    { caller: "page", askForPage: () => "status --all" },
  );
  const [first = "", ...lines] = text.replace("(demo data) ", "").split("\n");
  const [, headline = first, counts = ""] = /^(.*?)\. (.*)$/.exec(first) ?? [];
  const items = lines.map((line) => {
    const [, subject, problem = ""] = /^- (.*?): (.*)$/.exec(line) ?? [];
    const [cause, effects] = problem.split(". Behind it: ");
    if (!subject) return html`<p class="notice">${line}</p>`;
    return html`<article class="card problem">
      <h2>${subject}</h2>
      <p>${cause}</p>
      ${effects && html`<p class="quiet">Behind it: ${effects}</p>`}
    </article>`;
  });
  return html`<h1>${headline}</h1>
    ${items}
    <ul class="quiet counts">
      ${counts
        .replace(/\.$/, "")
        .split("; ")
        .map((system) => html`<li>${system}</li>`)}
    </ul>`;
}
