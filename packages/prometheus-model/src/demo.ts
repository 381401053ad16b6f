import { DEMO_MACHINES, minutesAgo } from "@homelab/mcp-core/demo";
import type { Labels } from "./labels.js";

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
