import { html } from "hono/html";
import { renderLine } from "../answer/render.js";
import type { Homelab } from "../lab/homelab.js";
import type { Lab } from "../lab/lab.js";
import { asCall } from "../lab/pipeline.js";
import { currentScope } from "../scope.js";
import { answerOf, type Overview, overviewOf } from "../tools/overview.js";
import type { Html } from "./layout.js";

/** From the data that an assistant's answer is made of, so that both see one truth. */
export async function overviewView({ lab, catalogue }: Homelab): Promise<Html> {
  let view: Html | undefined;
  const { text: failure } = await asCall(lab, catalogue, `${lab.prefix}_overview`, { caller: "page" }, async () => {
    const overview = await overviewOf(lab);
    // Within the call, which knows the secrets that it has come across.
    view = render(overview, await presenter(lab));
    return answerOf(overview);
  });
  return (
    view ??
    html`<h1>The state is unknown</h1>
      <p class="notice">${failure}</p>`
  );
}

async function presenter(lab: Lab): Promise<(text: string) => string> {
  const addNames = await lab.pages.addresses.namer();
  const { redactor } = currentScope();
  return (text) => addNames(renderLine(text, redactor).text());
}

function render({ headline, counts, shown, all, notChecked }: Overview, present: (text: string) => string): Html {
  const cards = shown.map(
    ({ subject, cause, behind }) =>
      html`<article class="card problem">
        <h2>${present(subject)}</h2>
        <p>${present(cause)}</p>
        ${behind && html`<p class="quiet">Behind it: ${present(behind)}</p>`}
      </article>`,
  );
  const notices = [...(all ? [`For all ${all.length} problems: status --all`] : []), ...notChecked];
  return html`<h1>${headline}</h1>
    ${cards} ${notices.map((notice) => html`<p class="notice">${present(notice)}</p>`)}
    <ul class="quiet counts">
      ${counts.map((system) => html`<li>${present(system)}</li>`)}
    </ul>`;
}
