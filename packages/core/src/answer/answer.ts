import type { Plot } from "../chart/plot.js";
import { groupBy } from "../collections.js";
import { count } from "./format.js";

/** Absent cells are left out. */
export type Cell = string | number | boolean | null | undefined;
export type Row = Record<string, Cell>;

/** One part of an answer. A section with nothing in it is left out, title and all. */
export type Section = { title?: string } & (
  | { facts: Row }
  | { rows: Row[] }
  | { lines: string[] }
  /** Text that someone else wrote, such as log lines or a manifest. It keeps its line breaks. */
  | { quoted: string[] }
);

/** What a tool says. The pipeline names its addresses, redacts it and fits it to the budget. */
export interface Answer {
  summary: string;
  sections?: Section[];
  /** Calls that are worth making next. */
  next?: string[];
  /** Detail that only the `_more` tool shows. It is not built unless someone asks. */
  more?: { what: string; sections(): Section[] };
  /** Drawn as one PNG beside the text. Give them only when `chartArgument` asks. */
  plots?: Plot[];
}

export interface ListOptions<T> {
  /** Problems come first and are always named. */
  isProblem?(item: T): boolean;
  /** When there are too many healthy items to name, they are counted by this. */
  group?: { by: string; of(item: T): string };
  /** How many healthy items are still few enough to name. Default 40. */
  few?: number;
}

const GROUPS_SHOWN = 40;

/** A table of things. `what` is plural and says what was searched: "pods in media". */
export function list<T>(
  what: string,
  items: readonly T[],
  toRow: (item: T) => Row,
  options: ListOptions<T> = {},
): Answer {
  if (items.length === 0) return { summary: `No ${what}.` };
  const byHealth = groupBy(items, (item) => options.isProblem?.(item) ?? false);
  const [problems, healthy] = [byHealth.get(true) ?? [], byHealth.get(false) ?? []];
  const troubled = problems.length > 0 ? `, ${problems.length} with problems` : "";
  const summary = `${what.charAt(0).toUpperCase()}${what.slice(1)}: ${items.length}${troubled}.`;
  const { group, few = 40 } = options;
  if (!group || healthy.length <= few) return { summary, sections: [{ rows: [...problems, ...healthy].map(toRow) }] };

  const groups = [...groupBy(healthy, group.of)].sort((a, b) => b[1].length - a[1].length);
  const counts = groups.slice(0, GROUPS_SHOWN).map(([name, members]) => `${name} ${members.length}`);
  if (groups.length > GROUPS_SHOWN) counts.push(`and ${count(groups.length - GROUPS_SHOWN, `more ${group.by}`)}`);
  const rest = problems.length > 0 ? `The other ${healthy.length}` : `All ${healthy.length}`;
  return {
    summary,
    sections: [{ rows: problems.map(toRow) }, { lines: [`${rest} by ${group.by}: ${counts.join(", ")}`] }],
    more: { what: `those ${healthy.length} by name`, sections: () => [{ rows: healthy.map(toRow) }] },
  };
}

/** A call written the way that answers suggest one: `k8s_logs name=loki previous=true`. */
export function callOf(tool: string, args: Row = {}): string {
  const pairs = Object.entries(args)
    .filter(([, value]) => value != null && value !== "")
    .map(([name, value]) => `${name}=${/[\s"]/.test(String(value)) ? JSON.stringify(value) : value}`);
  return [tool, ...pairs].join(" ");
}
