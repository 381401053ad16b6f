import { DEMO_MACHINES, minutesAgo } from "@homelab/mcp-core/demo";
import type { Labels } from "./labels.js";
import type { Matcher } from "./promql.js";

export interface DemoAlert {
  labels: Labels;
  annotations: Labels;
  /** Epoch milliseconds. */
  since: number;
}

function alert(alertname: string, severity: string, minutes: number, labels: Labels, summary: string): DemoAlert {
  return { labels: { alertname, ...labels, severity }, annotations: { summary }, since: minutesAgo(minutes) };
}

const nodeExporter = (name: keyof typeof DEMO_MACHINES): Labels => ({
  instance: `${DEMO_MACHINES[name].ip}:9100`,
  job: "node",
});
const tank = { ...nodeExporter("nas"), mountpoint: "/mnt/tank" };
const zigbee = { namespace: "home", deployment: "zigbee2mqtt" };

/** What fires in the demo lab, so that every stand-in that knows alerts agrees. */
export const DEMO_ALERTS: DemoAlert[] = [
  alert("TargetDown", "warning", 38, nodeExporter("k3s-3"), "The target cannot be scraped"),
  alert("KubeNodeNotReady", "critical", 35, { node: "k3s-3" }, "The node is not ready"),
  alert("KubeDeploymentReplicasMismatch", "warning", 20, zigbee, "Too few replicas are available"),
  alert("FilesystemAlmostFull", "warning", 24 * 60, tank, "/mnt/tank has less than 10% free"),
  alert("Watchdog", "none", 12 * 24 * 60, {}, "Always fires, to show that alerting works"),
];

/** How the stand-ins match labels. As upstream, a missing label is empty and a pattern must match in full. */
export function matchesAll(matchers: readonly Matcher[]): (labels: Labels) => boolean {
  const tests = matchers.map(({ name, operator, value }) => {
    const pattern = operator.endsWith("~") ? new RegExp(`^(?:${value})$`) : undefined;
    const isNegated = operator.startsWith("!");
    return ({ [name]: actual = "" }: Labels) => (pattern ? pattern.test(actual) : actual === value) !== isNegated;
  });
  return (labels) => tests.every((test) => test(labels));
}
