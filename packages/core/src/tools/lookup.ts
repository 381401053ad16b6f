import * as z from "zod";
import { labelOf, labelWithState, tally, valuesOf } from "../across/describe.js";
import { dependenciesOf, dependentsOf, otherViewsOf, reach, type Thing } from "../across/graph.js";
import { findThings, notChecked, requireSystems, survey } from "../across/survey.js";
import type { Row, Section } from "../answer/answer.js";
import { clip, count, some } from "../answer/format.js";
import { coreTool } from "./core-tool.js";

const MOST_IN_DIAGRAM = 60;

export const lookup = coreTool({
  name: "lookup",
  description: "What a name, IP, MAC or URL is, what it runs on and what depends on it.",
  keywords: "who has where whose address device map topology diagram dependencies",
  input: { name: z.string(), diagram: z.boolean().optional().describe("As a Mermaid diagram") },
  async run({ name, diagram }, { lab }) {
    requireSystems(lab);
    const surveyed = await survey(lab);
    const found = reach(findThings(name, surveyed), otherViewsOf);
    const [below, above] = [dependenciesOf, dependentsOf].map((step) =>
      [...reach(found, step)].filter((thing) => !found.has(thing)),
    ) as [Thing[], Thing[]];
    const isMachine = ({ entity }: Thing): boolean => entity.layer === "platform" || entity.layer === "guest";
    const machines = below.filter(isMachine);
    const facts = {
      "runs on": some(machines.map(labelWithState), 8),
      needs: tally(
        below.filter(({ entity }) => !entity.layer),
        4,
      ).join(", "),
      "depending on it":
        tally(
          above.filter(({ entity }) => entity.layer !== "os"),
          6,
        ).join(", ") || "nothing known",
    };
    return {
      summary: `${name} is ${some([...found].map(labelOf), 6)}.`,
      sections: diagram ? mermaid([...found, ...below, ...above], found) : [{ facts }, { rows: [...found].map(toRow) }],
      closing: notChecked(surveyed.failures),
    };
  },
});

function toRow(thing: Thing): Row {
  const { entity, instance } = thing;
  const addresses = [
    ...valuesOf(thing, "url"),
    ...valuesOf(thing, "ip"),
    ...(entity.privateIps ?? []),
    ...[entity.identity?.mac].flat(),
  ];
  return {
    what: labelOf(thing),
    state: entity.state,
    addresses: some(
      addresses.filter((address): address is string => Boolean(address)),
      4,
    ),
    system: instance.label,
    details: entity.next,
  };
}

function mermaid(things: Thing[], found: ReadonlySet<Thing>): Section[] {
  const ids = new Map(things.slice(0, MOST_IN_DIAGRAM).map((thing, index) => [thing, `n${index}`]));
  // Mermaid reads quotes, brackets and HTML in a label, so all but plain characters become its entity codes.
  const escape = (text: string): string =>
    clip(text, 70).replace(/[^\w ./:-]/gu, (character) => `#${character.codePointAt(0)};`);
  const nodes = [...ids].map(([thing, id]) => {
    const label = `"${escape([labelOf(thing), thing.entity.state].filter(Boolean).join(": "))}"`;
    return found.has(thing) ? `${id}[[${label}]]` : `${id}[${label}]`;
  });
  const edges = [...ids].flatMap(([thing, id]) =>
    thing.needs.filter(({ to }) => ids.has(to)).map(({ to, relation }) => `${id} -->|${relation}| ${ids.get(to)}`),
  );
  const left = things.length - ids.size;
  return [
    {
      lines: [
        "```mermaid",
        "flowchart TD",
        ...nodes,
        ...edges,
        "```",
        ...(left > 0 ? [`${count(left, "more distant thing")} left out.`] : []),
      ],
    },
  ];
}
