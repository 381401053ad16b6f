import { callOf, clip, type Finding, type Health, quote, type ToolContext } from "@homelab/mcp-core";
import { aboutOf, addressOf, alertFindings, subjectOf } from "@homelab/prometheus-model";
import type { Prometheus, Reading, Rule } from "../client.js";
import { describeDisk, type Disk, disksOf, isInTrouble } from "../disks.js";
import { type Machine, machinesOf } from "../machines.js";
import { type Outage, outagesOf } from "../outages.js";

const FAILED_RELOADS =
  '{__name__=~"(prometheus|alertmanager|vm_promscrape|vmalert)_config_last_reload_successful"} == 0';
/** A pod is scraped from the moment that it has an address, which is before it listens. */
const POD_START = 120_000;

export async function health({ client }: ToolContext<Prometheus>): Promise<Health> {
  const listing = client.targets();
  const [targets, outages, rules, reloads, disks, machines] = await Promise.all([
    listing,
    listing.then((all) => outagesOf(client, all)),
    client.rules(),
    client.readings(FAILED_RELOADS),
    disksOf(client),
    machinesOf(client),
  ]);
  const firing = rules
    .flatMap(({ alerts }) => alerts ?? [])
    .filter(({ state }) => state === "firing")
    .map((alert) => ({ ...alert, since: alert.activeAt }));
  return {
    counts: [`scrape targets ${targets.filter((target) => target.health === "up").length}/${targets.length} up`],
    findings: [
      ...outages.filter(isLasting).map(outageFinding),
      ...rules.filter((rule) => rule.health === "err").map(ruleFinding),
      ...reloads.map(reloadFinding),
      ...withoutRepeatedShares(disks.filter(isInTrouble), machines).map((disk) => diskFinding(disk, machines)),
      ...alertFindings(firing, (name) => callOf("prometheus_rules", { name })),
    ],
  };
}

function isLasting({ target, since = Date.now() }: Outage): boolean {
  return !target.labels.pod || Date.now() - since > POD_START;
}

function outageFinding({ target: { labels }, text }: Outage): Finding {
  const subject = subjectOf(labels);
  const job = labels.job && !subject.includes(labels.job) ? `${clip(labels.job, 60)} ` : "";
  return {
    subject,
    problem: `${job}scrape target ${text}`,
    severity: "warning",
    about: aboutOf(labels),
    symptom: `${job}scrape target is down`,
    next: callOf("prometheus_targets", { name: labels.job }),
  };
}

function ruleFinding({ name, group, lastError = "" }: Rule): Finding {
  return {
    subject: `${name} (Prometheus rule)`,
    problem: `cannot be evaluated: ${quote(lastError, 140)}`,
    severity: "warning",
    about: { ref: `prometheus:rule/${group}/${name}` },
    next: callOf("prometheus_rules", { name }),
  };
}

function reloadFinding({ labels }: Reading): Finding {
  // Only the endpoint: other alerts about the same machine are not symptoms of this.
  const { ref, endpoint } = aboutOf(labels);
  return {
    subject: subjectOf(labels),
    problem: `${labels.__name__?.split("_config")[0]} config reload failed, so it runs the old one; its log says why`,
    severity: "warning",
    about: { ref, endpoint },
  };
}

/** A full share is one problem: its server's if that reports it, and otherwise one client's. */
function withoutRepeatedShares(troubled: Disk[], machines: Machine[]): Disk[] {
  const local = new Set(troubled.filter(({ share }) => !share).map(({ instance }) => instance));
  const servers = machines
    .filter(({ instance }) => local.has(instance))
    .flatMap(({ name, instance }) => [name, addressOf(instance).ip, addressOf(instance).host]);
  return troubled.filter((disk) => {
    if (!disk.share) return true;
    const { path, server } = disk.share;
    return !servers.includes(server) && troubled.find(({ share }) => share?.path === path) === disk;
  });
}

function diskFinding(disk: Disk, machines: Machine[]): Finding {
  const machine = machines.find(({ instance }) => instance === disk.instance);
  const about = aboutOf({ instance: disk.instance });
  return {
    subject: machine?.name ?? disk.instance,
    problem: describeDisk(disk),
    severity: disk.used >= 0.99 ? "critical" : "warning",
    about: { ...about, host: machine?.hostName ?? about.host },
    topic: `disk ${disk.mountpoint}`,
    next: callOf("prometheus_hosts", { name: machine?.name }),
  };
}
