import {
  callOf,
  count,
  duration,
  durationArgument,
  LabError,
  type NothingToDo,
  type Plan,
  toolsFor,
} from "@homelab/mcp-core";
import { isHeartbeat, type Matcher } from "@homelab/prometheus-model";
import * as z from "zod";
import { type Alert, type Alertmanager, shortId, type Silence } from "../client.js";
import { filterOf, formatMatchers, namedAlert, parseMatchers } from "../matchers.js";
import { affectedRows } from "./alert-lines.js";
import { matchersNamed } from "./named-alerts.js";
import { whyNoMatch } from "./no-match.js";
import { periodOf } from "./silences.js";
import { troubleReaching } from "./verify.js";

const { changeTool } = toolsFor<Alertmanager>();

const [MINUTE, HOUR] = [60_000, 3_600_000];
const LONGEST_ROUTINE = 4 * HOUR;
const LONGEST = 366 * 24 * HOUR;
export const FEW_ALERTS = 5;

interface NewSilence {
  matchers: Matcher[];
  length: number;
  comment: string;
  covered: number;
}

export const silence = changeTool({
  name: "alertmanager_silence",
  description: "Silence an alert, or whatever matches some labels, for a while.",
  keywords: "mute snooze suppress acknowledge quiet maintenance",
  input: {
    name: z.string().optional().describe("A current alert, or what it is about"),
    matchers: z.string().max(2000).optional().describe("Such as instance=nas:9100, job=~node.*"),
    duration: durationArgument().optional().describe("Default 2h"),
    comment: z.string().max(1000).optional().describe("Why"),
  },
  async plan(args, { client }): Promise<Plan<NewSilence> | NothingToDo> {
    const { name, matchers: text, duration: length = 2 * HOUR, comment = "No reason given" } = args;
    if (length < MINUTE || length > LONGEST) throw new LabError("input", "duration must be between 1m and 1y");
    const [all, existing] = await Promise.all([client.alerts(), client.silences()]);
    const matchers = [...(name ? matchersNamed(name, all) : []), ...(text ? parseMatchers(text) : [])];
    if (matchers.length === 0) throw new LabError("input", "Give name or matchers, to say what to silence");
    if (matchers.every(acceptsAbsence)) {
      const fix = "Alertmanager refuses that: add a matcher that needs a value, such as alertname=~.+";
      throw new LabError("input", "That would silence every alert that lacks these labels", { fix });
    }

    const what = formatMatchers(matchers);
    const twin = existing.find((other) => outlasts(other, matchers, length));
    if (twin) return { nothingToDo: `silence ${shortId(twin.id)} already covers ${what}, and ${periodOf(twin)}.` };
    const covered = await client.alerts(matchers);
    const concerns = concernsAbout(matchers, covered, length);
    const alertNames = new Set([namedAlert(matchers), ...covered.map(({ labels }) => labels.alertname)]);
    const targets = [...alertNames].flatMap((alert) => (alert ? { name: alert } : []));
    return {
      summary: `Silence ${what} for ${duration(length)} (${count(covered.length, "alert")} now)`,
      risk: concerns.length > 0 ? "disruptive" : "routine",
      targets: targets.length > 0 ? targets.sort((a, b) => a.name.localeCompare(b.name)) : [{ name: what }],
      preview: [{ title: "Covers", rows: affectedRows(covered) }],
      warnings: covered.length > 0 ? concerns : [...concerns, `It covers no alert now. ${whyNoMatch(matchers, all)}`],
      fingerprint: [matchers, length, covered.map(({ fingerprint }) => fingerprint).sort()],
      subject: { matchers, length, comment, covered: covered.length },
      check: "alertmanager_silences",
    };
  },
  async apply({ matchers, length, comment, covered }, { client }) {
    const id = await client.createSilence(matchers, length, comment);
    const trouble = await troubleReaching(client, id, "active");
    return {
      summary: trouble
        ? `Silence ${shortId(id)} was created, but ${trouble}`
        : `Silence ${shortId(id)} is active for ${duration(length)} and covers ${count(covered, "alert")}.`,
      failed: trouble !== undefined,
      undo: callOf("alertmanager_unsilence", { name: shortId(id) }),
    };
  },
});

function acceptsAbsence({ operator, value }: Matcher): boolean {
  return operator.startsWith("!")
    ? value !== "" && !operator.endsWith("~")
    : value === "" || operator + value === "=~.*";
}

/** An active silence with these very matchers, which a repeated request would only duplicate. */
function outlasts(other: Silence, matchers: Matcher[], length: number): boolean {
  const keyOf = (set: Matcher[]): string => set.map(filterOf).sort().join();
  const isAsLong = Date.parse(other.endsAt) >= Date.now() + length * 0.99;
  return other.status.state === "active" && isAsLong && keyOf(other.matchers) === keyOf(matchers);
}

/** Each makes the silence disruptive. */
function concernsAbout(matchers: Matcher[], covered: Alert[], length: number): string[] {
  const concerns: [applies: boolean, text: string][] = [
    [length > LONGEST_ROUTINE, `It lasts longer than ${duration(LONGEST_ROUTINE)}.`],
    [!namedAlert(matchers), "It is not limited to one alert name, so it also hides new kinds of alert."],
    [covered.length > FEW_ALERTS, `It covers more than ${FEW_ALERTS} alerts.`],
    [
      covered.some(({ labels }) => isHeartbeat(labels)),
      "It stops a heartbeat alert, so its watcher will raise an alarm.",
    ],
  ];
  return concerns.filter(([applies]) => applies).map(([, text]) => text);
}
