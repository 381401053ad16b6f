import { callOf, findOne, type NothingToDo, type Plan, quote, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { type Alertmanager, coveredBy, shortId, type Silence } from "../client.js";
import { formatMatchers, namedAlert } from "../matchers.js";
import { affectedRows } from "./alert-lines.js";
import { FEW_ALERTS } from "./silence.js";
import { periodOf } from "./silences.js";
import { troubleReaching } from "./verify.js";

const { changeTool } = toolsFor<Alertmanager>();

export const unsilence = changeTool({
  name: "alertmanager_unsilence",
  description: "End a silence now.",
  keywords: "unmute expire delete remove cancel resume notifications",
  input: { name: z.string().describe("The silence's id, or the alert that it names") },
  async plan({ name }, { client }): Promise<Plan<Silence> | NothingToDo> {
    const [all, alerts] = await Promise.all([client.silences(), client.alerts()]);
    // An expired silence can be meant only by its id.
    const candidates = all.filter(({ id, status }) => status.state !== "expired" || [id, shortId(id)].includes(name));
    const silence = findOne(name, candidates, {
      what: "silence",
      names: ({ id, matchers }) => [shortId(id), namedAlert(matchers), id],
      label: ({ id, matchers }) => `${shortId(id)} (${formatMatchers(matchers)})`,
    });
    const id = shortId(silence.id);
    if (silence.status.state === "expired") return { nothingToDo: `silence ${id} ${periodOf(silence)}.` };

    const released = coveredBy(silence, alerts).filter(
      ({ status }) => status.silencedBy?.length === 1 && !status.inhibitedBy?.length,
    );
    return {
      summary: `End silence ${id} of ${formatMatchers(silence.matchers)}`,
      // A pending silence is planned maintenance, which alertmanager_silence cannot put back.
      risk: released.length > FEW_ALERTS || silence.status.state === "pending" ? "disruptive" : "routine",
      targets: [{ name: namedAlert(silence.matchers) ?? id }],
      preview: [
        { lines: [`Made by ${quote(silence.createdBy, 40)}: ${quote(silence.comment)}; ${periodOf(silence)}.`] },
        released.length > 0
          ? { title: "Will notify again", rows: affectedRows(released) }
          : { lines: ["No current alert will notify again."] },
      ],
      fingerprint: [silence.id, silence.matchers, silence.endsAt],
      subject: silence,
      check: "alertmanager_silences",
    };
  },
  async apply(silence, { client }) {
    await client.expireSilence(silence.id);
    const trouble = await troubleReaching(client, silence.id, "expired");
    const id = shortId(silence.id);
    return {
      summary: trouble ? `Silence ${id} was told to end, but ${trouble}` : `Silence ${id} has ended.`,
      failed: trouble !== undefined,
      undo: silence.status.state === "active" && recreation(silence),
    };
  },
});

function recreation({ matchers, endsAt }: Silence): string {
  const minutes = Math.max(1, Math.round((Date.parse(endsAt) - Date.now()) / 60_000));
  return callOf("alertmanager_silence", { matchers: formatMatchers(matchers), duration: `${minutes}m` });
}
