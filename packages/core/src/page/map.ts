import { html } from "hono/html";
import { fullNameOf, valuesOf } from "../across/describe.js";
import { otherViewsOf, ownersOf, reach, type Thing } from "../across/graph.js";
import { notChecked, survey } from "../across/survey.js";
import { clip } from "../answer/format.js";
import { groupBy } from "../collections.js";
import type { Lab } from "../lab/lab.js";
import { within } from "../scope.js";
import type { Html } from "./layout.js";

const MOST_APPS_A_MACHINE = 60;

/** One machine as all systems see it. */
type Machine = Thing[];

/** The lab's machines, each inside the one that hosts it, with what runs on them. */
export function mapView(lab: Lab): Promise<Html> {
  return within({ redactor: lab.redactor }, async () => {
    const { graph, failures } = await survey(lab);
    const machineOf = new Map<Thing, Machine>();
    for (const thing of graph.things.filter(({ entity }) => entity.layer)) {
      const machine = machineOf.get(thing) ?? [...reach([thing], otherViewsOf)];
      for (const view of machine) machineOf.set(view, machine);
    }
    const hostOf = (machine: Machine): Machine | undefined =>
      machine
        .flatMap(({ needs }) =>
          needs.filter(({ relation }) => relation === "runs on").map(({ to }) => machineOf.get(to)),
        )
        .find((other) => other && other !== machine);
    const guestsOf = groupBy(new Set(machineOf.values()), hostOf);
    const isDevice = (machine: Machine): boolean => machine.every(({ entity }) => entity.layer === "device");
    const outermost = guestsOf.get(undefined) ?? [];
    const devices = outermost.filter(isDevice).flat();
    return html`<h1>Map</h1>
      ${notChecked(failures).map((gap) => html`<p class="notice">${gap}</p>`)}
      ${outermost.length === 0 ? html`<p class="quiet">No system knows of a machine.</p>` : ""}
      ${outermost.filter((machine) => !isDevice(machine)).map((machine) => machineView(machine, guestsOf))}
      ${
        devices.length > 0
          ? html`<section class="card">
              <h2>Other devices</h2>
              ${chips(devices)}
            </section>`
          : ""
      }`;
  });
}

function machineView(machine: Machine, guestsOf: Map<Machine | undefined, Machine[]>): Html {
  const named = machine.find(({ entity }) => entity.layer === "guest") ?? machine[0];
  // A paused VM says more than the node on it, which is merely not ready.
  const down = named?.entity.isDown ? named : machine.findLast(({ entity }) => entity.isDown);
  const kinds = [...new Set(machine.map(({ entity }) => entity.kind))];
  const telling = kinds.filter((kind) => kind !== "host" && kind !== "machine");
  const roles = [
    ...(telling.length > 0 ? telling : kinds.slice(0, 1)),
    ...machine.flatMap((view) => valuesOf(view, "ip")).slice(0, 1),
  ];
  const running = machine.flatMap(({ neededBy }) =>
    neededBy.filter(({ relation, from }) => relation === "runs on" && !from.entity.layer).map(({ from }) => from),
  );
  const apps = new Set(running.map((thing) => ownersOf(thing)[0] ?? thing));
  return html`<section class="card machine ${down ? "problem" : ""}">
    <h2>
      ${clip(named?.entity.name ?? "")}
      ${down && html`<span class="tag down">${clip(down.entity.state ?? "down")}</span>`}
    </h2>
    <p class="quiet">${clip(roles.join(" · "))}</p>
    ${chips([...apps])} ${guestsOf.get(machine)?.map((guest) => machineView(guest, guestsOf))}
  </section>`;
}

function chips(things: Thing[]): Html | "" {
  if (things.length === 0) return "";
  const downFirst = things.toSorted(
    (a, b) =>
      Number(b.entity.isDown ?? false) - Number(a.entity.isDown ?? false) || fullNameOf(a).localeCompare(fullNameOf(b)),
  );
  const left = things.length - MOST_APPS_A_MACHINE;
  const chip = (thing: Thing): Html => {
    const { isDown, state = "down" } = thing.entity;
    return html`<li class="tag ${isDown ? "down" : ""}">
      ${clip(isDown ? `${fullNameOf(thing)}: ${state}` : fullNameOf(thing))}
    </li>`;
  };
  return html`<ul class="chips">
    ${downFirst.slice(0, MOST_APPS_A_MACHINE).map(chip)}
    ${left > 0 ? html`<li class="quiet">and ${left} more</li>` : ""}
  </ul>`;
}
