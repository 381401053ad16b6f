import { ago, callOf, clip, duration, LabError, list, quote, timeArgument, toolsFor, urlPath } from "@homelab/mcp-core";
import * as z from "zod";
import { listAnnotations, MOST_ANNOTATIONS } from "../annotations.js";
import type { GrafanaClient } from "../client.js";
import { dashboardArgument, findDashboard, listDashboards } from "../dashboards/load.js";
import { describeRange, periodArguments, rangeOf } from "../panels/range.js";

const { readTool, changeTool } = toolsFor<GrafanaClient>();

export const annotations = readTool({
  name: "grafana_annotations",
  description: "Notes on Grafana's graphs, or its alerts' state history, newest first.",
  keywords: "events deployments markers when did alert fire",
  input: {
    since: timeArgument().optional().describe("Default 7d"),
    until: periodArguments.until,
    dashboard: dashboardArgument.optional(),
    tags: z.array(z.string()).optional().describe("All must match"),
    type: z.enum(["annotation", "alert"]).default("annotation"),
  },
  async run({ dashboard: name, tags, type, ...period }, { client }) {
    const range = rangeOf(period, "7d");
    const dashboard = name ? await findDashboard(client, name) : undefined;
    const [found, dashboards] = await Promise.all([
      listAnnotations(client, { ...range, type, tags, dashboardUID: dashboard?.uid }),
      dashboard ? [] : listDashboards(client),
    ]);
    const what = [
      found.length === MOST_ANNOTATIONS && "the newest",
      type === "alert" ? "alert state changes" : "annotations",
      dashboard && `on ${dashboard.title}`,
      tags?.length && `tagged ${tags.join(", ")}`,
      `in ${describeRange(range)}`,
    ];
    return list(what.filter(Boolean).join(" "), found, ({ id, time, timeEnd = time, ...each }) => ({
      when: timeEnd > time ? `${ago(time)} for ${duration(timeEnd - time)}` : ago(time),
      state: each.newState && `${each.prevState} → ${each.newState}`,
      text: quote(each.text),
      tags: each.tags?.join(", "),
      dashboard: dashboards.find(({ uid }) => uid === each.dashboardUID)?.title,
      by: each.login,
      id: type === "annotation" ? id : undefined,
    }));
  },
});

export const addAnnotation = changeTool({
  name: "grafana_add_annotation",
  description: "Put a note on Grafana's graphs, at a moment or over a span.",
  keywords: "mark record deployment maintenance event",
  input: {
    text: z.string().trim().min(1).max(2000),
    dashboard: dashboardArgument.optional().describe("Dashboard title or uid. Default: the whole organisation"),
    tags: z.array(z.string()).optional(),
    time: timeArgument().optional().describe("Default now"),
    until: timeArgument().optional().describe("The end of a span"),
  },
  async plan({ text, dashboard: name, tags = [], time, until }, { client, kept }) {
    const dashboard = name ? await findDashboard(client, name) : undefined;
    // "10m" must mean at confirmation what it meant in the preview.
    const times = (kept as { time: number; timeEnd?: number } | undefined) ?? {
      time: time?.getTime() ?? Date.now(),
      timeEnd: until?.getTime(),
    };
    if (times.timeEnd !== undefined && times.timeEnd < times.time) throw new LabError("input", "until is before time");
    const moments = [times.time, times.timeEnd ?? []].flat().map((moment) => new Date(moment).toISOString());
    return {
      summary: `Annotate ${dashboard?.title ?? "Grafana"} with ${quote(text, 100)}`,
      risk: "routine",
      targets: [{ name: dashboard?.title ?? "annotations" }],
      preview: [
        { facts: { at: moments.join(" to "), tags: tags.join(", "), text: text.length > 100 ? text : undefined } },
      ],
      warnings: dashboard ? [] : ["It shows only on dashboards that query annotations by one of its tags."],
      fingerprint: dashboard?.uid ?? null,
      subject: { text, tags, dashboardUID: dashboard?.uid, ...times },
      keep: times,
      check: callOf("grafana_annotations", { dashboard: dashboard?.uid }),
    };
  },
  async apply(json, { client }) {
    const { id } = await client.http.json("/api/annotations", {
      method: "POST",
      json,
      schema: z.object({ id: z.number() }),
    });
    return { summary: `Added annotation ${id}.`, undo: callOf("grafana_delete_annotation", { id }) };
  },
});

const stored = z.object({
  text: z.string().default(""),
  time: z.number(),
  timeEnd: z.number().optional(),
  tags: z.array(z.string()).nullish(),
  dashboardUID: z.string().nullish(),
});

export const deleteAnnotation = changeTool({
  name: "grafana_delete_annotation",
  description: "Remove one annotation.",
  input: { id: z.int().min(1) },
  async plan({ id }, { client }) {
    const annotation = await client.http.json(urlPath`/api/annotations/${id}`, { schema: stored });
    const dashboards = annotation.dashboardUID ? await listDashboards(client) : [];
    const title = dashboards.find(({ uid }) => uid === annotation.dashboardUID)?.title;
    return {
      summary: `Delete annotation ${id}, ${quote(annotation.text, 100)}`,
      risk: "disruptive",
      targets: [{ name: title ?? "annotations" }],
      fingerprint: annotation,
      subject: { id, ...annotation },
      check: "grafana_annotations",
    };
  },
  async apply({ id, text, time, timeEnd = time, tags, dashboardUID }, { client }) {
    await client.http.text(urlPath`/api/annotations/${id}`, { method: "DELETE" });
    const undo = callOf("grafana_add_annotation", {
      text: clip(text, 1500),
      dashboard: dashboardUID,
      tags: tags?.join(","),
      time,
      until: timeEnd > time ? timeEnd : undefined,
    });
    return { summary: `Deleted annotation ${id}.`, undo };
  },
});
