import { DEMO_MACHINES, minutesAgo } from "@homelab/mcp-core/demo";
import { nanoseconds } from "../window.js";
import type { Stream } from "./server.js";

type Lines = Stream["lines"];
const DAY = 24 * 60;

/** The logs of the lab in docs/demo.md, labelled as its three collectors label them. */
export function demoStreams(): Stream[] {
  const { nas, dockerbox } = DEMO_MACHINES;
  return [
    pod("home", "zigbee2mqtt", "6c9d7b5f48-w2xkq", "k3s-2", [
      ...every(
        2,
        180,
        26,
        (n) => `info: z2m:mqtt: MQTT publish: topic 'zigbee2mqtt/hall', payload '{"linkquality":${90 + (n % 40)}}'`,
      ),
      at(25.5, "info: z2m: Stopping Zigbee2MQTT"),
    ]),
    pod("home", "zigbee2mqtt", "7f8b6d9c54-m4tzp", "k3s-2", [
      ...every(4, 24.1, 1, () => "info: z2m: Connecting to mqtt://z2m:canary-loki-mqtt-41c7@mosquitto:1883"),
      ...every(4, 24, 1, () => "error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found"),
    ]),
    pod("dev", "gitea", "5b7c8d6f9d-q8vnr", "k3s-3", [
      ...every(1, 180, 41, (n) => `router: completed GET /api/healthz 200 OK in ${2 + (n % 7)}ms`),
      at(40.2, "[ERROR] CommitRepoAction: write /data/git/objects/tmp_obj: input/output error"),
    ]),
    pod("kube-system", "traefik", "84d6c7b9f5-h7lcw", "k3s-1", [
      ...every(
        0.25,
        180,
        0,
        (n) => `"GET /api/states HTTP/2.0" 200 ${900 + (n % 300)} "home-assistant@kubernetes" ${3 + (n % 20)}ms`,
      ),
      ...every(2, 39, 0, () => '"GET / HTTP/2.0" 503 20 "gitea@kubernetes" 0ms'),
    ]),
    ...[0, 1, 2].map((day) =>
      pod("backup", "restic", `2930${4 - day}120-${["x7k2p", "b9wzd", "n5qrt"][day]}`, "k3s-1", [
        at(day * DAY + 600, "using RESTIC_PASSWORD=canary-loki-restic-9e02"),
        at(day * DAY + 599, "Fatal: unable to create lock in backend: repository is already locked exclusively"),
      ]),
    ),
    container(
      "vaultwarden",
      every(1, 90, 0, () => "[ERROR] cannot open /data/db.sqlite3: permission denied"),
    ),
    container(
      "sonarr",
      every(15, 180, 0, (n) => `[Info] RssSyncService: RSS Sync Completed. Reports found: ${80 + n}`),
      "media",
    ),
    unit(
      nas.name,
      "smartd.service",
      every(30, 180, 0, () => "Device: /dev/sda [SAT], SMART Usage Attribute: 194 Temperature_Celsius is 38"),
    ),
    unit(dockerbox.name, "ssh.service", [at(130, "Accepted publickey for admin from 192.0.2.50 port 52114 ssh2")]),
    unit("k3s-3", "k3s-agent.service", [at(40.1, "failed to sync /var/lib/rancher/k3s/agent: input/output error")]),
  ];
}

function pod(namespace: string, app: string, suffix: string, node: string, lines: Lines): Stream {
  const labels = { namespace, app, container: app, pod: `${app}-${suffix}`, node_name: node };
  return {
    labels: { ...labels, job: `${namespace}/${app}`, service_name: app },
    lines: lines.sort(([a], [b]) => Number(a - b)),
  };
}

function container(name: string, lines: Lines, project?: string): Stream {
  const compose = project ? { compose_project: project, compose_service: name } : undefined;
  return {
    labels: { job: "docker", host: DEMO_MACHINES.dockerbox.name, container: name, service_name: name, ...compose },
    lines,
  };
}

function unit(host: string, name: string, lines: Lines): Stream {
  return { labels: { job: "journal", host, unit: name, service_name: "journal" }, lines };
}

function at(minutes: number, text: string): Lines[number] {
  return [nanoseconds(minutesAgo(minutes)), text];
}

/** A line every `step` minutes, from `first` minutes ago to `last`. */
function every(step: number, first: number, last: number, text: (index: number) => string): Lines {
  return Array.from({ length: Math.ceil((first - last) / step) }, (_, index) => at(first - index * step, text(index)));
}
