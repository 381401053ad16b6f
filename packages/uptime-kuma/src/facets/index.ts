import { callOf, clip, type Facets, type Finding, groupBy, some } from "@homelab/mcp-core";
import type { KumaClient } from "../client.js";
import { describeCertificate, describeState, isExpiring } from "../describe.js";
import type { Monitor } from "../monitors.js";

export const facets: Facets<KumaClient> = {
  async health({ client }) {
    const { monitors: all, gaps } = await client.read();
    // A group only repeats its members.
    const monitors = all.filter(({ type }) => type !== "group");
    const expiring = monitors.filter((monitor) => isExpiring(monitor, client.certificateDays));
    // Sites whose certificates end on one day most likely share one.
    const certificates = [...groupBy(expiring, ({ certificateDays }) => certificateDays).values()];
    return {
      counts: [`monitors ${monitors.filter(({ state }) => state === "up").length}/${monitors.length} up`],
      findings: [...monitors.filter(({ state }) => state === "down").map(down), ...certificates.map(expiry)],
      gaps,
    };
  },

  async changes(since, { client }) {
    if (!client.statusPage) return { events: [], reach: "nothing without a status page" };
    const { monitors } = await client.read();
    const events = monitors.flatMap((monitor) =>
      (monitor.turns ?? [])
        .filter(({ time }) => time >= since.getTime())
        .map(({ time, state }) => ({
          time,
          subject: subjectOf([monitor]),
          what: state === "maintenance" ? "went into maintenance" : `went ${state}`,
          about: monitor.about,
        })),
    );
    return { events, reach: "the status page's last 50 to 100 checks" };
  },
};

function subjectOf(monitors: Monitor[]): string {
  return `${some(
    monitors.map(({ name }) => clip(name, 40)),
    2,
  )} (monitor)`;
}

function down(monitor: Monitor): Finding {
  const { target, type, about, name, isCertificateValid } = monitor;
  const certificate = isCertificateValid === false ? `, certificate ${describeCertificate(monitor)}` : "";
  return {
    subject: subjectOf([monitor]),
    problem: `${describeState(monitor)} (${target ?? type})${certificate}`,
    severity: "critical",
    about,
    symptom: `monitor ${clip(name, 40)} is down`,
    next: callOf("uptime_kuma_status", { name }),
  };
}

function expiry(monitors: Monitor[]): Finding {
  const [first] = monitors as [Monitor];
  const problem = `certificate has ${describeCertificate(first)}`;
  return {
    subject: subjectOf(monitors),
    problem,
    severity: "warning",
    // Without the host, or a stopped machine of that name would be taken for the cause.
    about: { url: first.about.url },
    symptom: `its ${problem}`,
    next: "uptime_kuma_status",
  };
}
