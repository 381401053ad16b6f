import { type Http, urlPath } from "@homelab/mcp-core";
import * as z from "zod";
import { type Monitor, stateOf } from "./monitors.js";

const page = z.object({
  publicGroupList: z.array(z.object({ monitorList: z.array(z.object({ id: z.number(), name: z.string() })) })),
});
const heartbeats = z.object({
  heartbeatList: z.record(z.string(), z.array(z.object({ status: z.number(), time: z.string() }))),
  uptimeList: z.record(z.string(), z.number()),
});

/** The monitors, with what a status page knows of those that it shows. */
export async function withStatusPage(http: Http, slug: string, monitors: Monitor[]): Promise<Monitor[]> {
  const [{ publicGroupList }, { heartbeatList, uptimeList }] = await Promise.all([
    http.json(urlPath`/api/status-page/${slug}`, { schema: page }),
    http.json(urlPath`/api/status-page/heartbeat/${slug}`, { schema: heartbeats }),
  ]);
  const shown = publicGroupList.flatMap(({ monitorList }) => monitorList);
  const idByName = ({ name }: Monitor): number | undefined => {
    const isUnique = monitors.filter((other) => other.name === name).length === 1;
    return isUnique ? shown.find((other) => other.name === name)?.id : undefined;
  };
  return monitors.map((monitor) => {
    const id = monitor.id ?? idByName(monitor);
    // A pending beat is only a retry.
    const beats = (heartbeatList[String(id)] ?? []).filter(({ status }) => stateOf(status) !== "pending");
    const turns = beats
      .filter(({ status }, index) => index > 0 && status !== beats[index - 1]?.status)
      // Times are in UTC and do not say so.
      .map(({ status, time }) => ({ state: stateOf(status), time: Date.parse(`${time.replace(" ", "T")}Z`) }));
    return { ...monitor, turns, uptime: { "1d": uptimeList[`${id}_24`], ...monitor.uptime } };
  });
}
