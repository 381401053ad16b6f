import { count, duration, isLabError, progress, waitUntil, withDeadline } from "@homelab/mcp-core";
import type { OrbiClient } from "../client.js";
import { changeTool, SLOW_ROUTER } from "./define.js";

const GOES_DOWN_WITHIN = 90_000;
const COMES_BACK_WITHIN = 420_000;
const PROBE_LIMIT = 5000;

export const reboot = changeTool({
  name: "orbi_reboot",
  description: "Reboot the router, and wait until it is back.",
  keywords: "netgear restart wifi mesh internet power cycle",
  input: {},
  timeout: SLOW_ROUTER,
  applyTimeout: 720,
  async plan(_, { client }) {
    const { devices } = await client.memory.fresh();
    const model = (await client.session.call("DeviceInfo#GetInfo")).text("ModelName");
    return {
      summary: `Reboot the router ${model} at ${client.host}`,
      risk: "disruptive",
      targets: [{ name: "router" }],
      warnings: [
        `Wi-Fi, the internet and all that passes through the router stop for a few minutes, for ${count(devices.length, "device")}.`,
        "That may cut this conversation off. The reboot goes on regardless; do not repeat it.",
      ],
      fingerprint: [client.host, model],
      subject: undefined,
      check: "orbi_status",
    };
  },
  async apply(_, { client }) {
    const { SESSION_ID } = await import("../soap/xml.js");
    await client.session.call("DeviceConfig#ConfigurationStarted", { NewSessionID: SESSION_ID });
    const finish = (): Promise<unknown> =>
      withDeadline("The router", PROBE_LIMIT, () =>
        client.session.call("DeviceConfig#ConfigurationFinished", { NewStatus: "ChangesApplied" }),
      ).catch(() => {});
    try {
      await withDeadline("The router", 30_000, () => client.session.call("DeviceConfig#Reboot"));
    } catch (error) {
      // The router may go down before it answers. Only watching tells, and the request is never repeated.
      if (!isLabError(error, "unreachable")) throw error;
    } finally {
      await finish();
    }
    client.memory.fresh.forget();

    progress("Waiting for the router to go down");
    const down = await waitUntil(
      () => probe(client),
      ({ isUp }) => !isUp,
      GOES_DOWN_WITHIN,
    );
    const closing = { undo: false as const, next: ["orbi_status"] };
    if (!down.done)
      return {
        ...closing,
        summary: `The reboot was sent, but the router kept answering for ${duration(down.milliseconds)}.`,
        failed: true,
      };
    progress("Waiting for the router to come back");
    const back = await waitUntil(
      () => probe(client),
      ({ isUp, internet }) => isUp && internet !== "down",
      COMES_BACK_WITHIN,
    );
    const after = duration(back.milliseconds);
    if (back.done)
      return {
        ...closing,
        summary: `The router is back after ${after}; internet ${back.value.internet ?? "unknown"}. Satellites may take longer.`,
      };
    const state = back.value.isUp ? "its internet connection is still down" : "it does not answer yet";
    return { ...closing, summary: `The router went down, but after ${after} ${state}.`, failed: true };
  },
});

function probe(client: OrbiClient): Promise<{ isUp: boolean; internet?: string }> {
  return withDeadline("The router", PROBE_LIMIT, () => client.internet()).then(
    (internet) => ({ isUp: true, internet }),
    () => ({ isUp: false }),
  );
}
