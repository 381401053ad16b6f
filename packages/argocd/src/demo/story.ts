import { minutesAgo } from "@homelab/mcp-core/demo";
import type { KubeObject } from "../api/schemas.js";
import { commitOf, type DemoApp, type DemoState, timestamp } from "./model.js";
import { claim, demoApp, deployment, IN_CLUSTER, object, release, REPOSITORY, service } from "./objects.js";

const DAY = 1440;
const selfHealing = (): DemoApp["spec"]["syncPolicy"] => ({ automated: { prune: true, selfHeal: true } });

export function demoState(): DemoState {
  const [gitea, woodpecker] = [
    onLostNode("dev/gitea", "gitea/gitea:1.24.3"),
    onLostNode("dev/woodpecker", "woodpeckerci/woodpecker-server:v3.8.0"),
  ];
  const homeAssistant = demoApp("home/home-assistant", {
    project: "home",
    syncPolicy: selfHealing(),
    releases: [
      release("Update Home Assistant to 2025.7.3", [
        deployment("home/home-assistant", "ghcr.io/home-assistant/home-assistant:2025.7.3"),
        service("home/home-assistant", 8123),
      ]),
    ],
    deployed: [6 * DAY],
  });
  return {
    apps: [zigbee2mqtt(), nextcloud(), grafana(), homeAssistant, gitea, woodpecker],
    projects: [project("default", "*"), project("home", "home")],
    clusters: [
      {
        name: "in-cluster",
        server: IN_CLUSTER,
        config: { username: "canary-cluster-user", proxyUrl: "http://proxy:canary-proxy-password@proxy.example.com" },
        info: { connectionState: { status: "Successful" }, serverVersion: "1.33", applicationsCount: 6 },
      },
    ],
    applicationSets: [
      {
        metadata: { name: "dev-tools", namespace: "argocd" },
        spec: { generators: [{ list: { elements: [{ app: "gitea", agent: "canary-agent-secret" }] } }] },
        status: {
          conditions: [{ type: "ErrorOccurred", status: "False", message: "All applications have been generated" }],
          resources: [{ name: "gitea" }, { name: "woodpecker" }],
        },
      },
    ],
    sessions: new Set(),
  };
}

function project(name: string, namespace: string): object {
  const spec = {
    sourceRepos: [name === "default" ? "*" : REPOSITORY],
    destinations: [{ server: IN_CLUSTER, namespace }],
  };
  return { metadata: { name, namespace: "argocd" }, spec };
}

function zigbee2mqtt(): DemoApp {
  const objects = (tag: string): KubeObject[] => [
    deployment("home/zigbee2mqtt", `koenkk/zigbee2mqtt:${tag}`, { MQTT_PASSWORD: "canary-mqtt-password" }),
    service("home/zigbee2mqtt", 8080),
  ];
  const fault = {
    health: "Degraded" as const,
    message: 'Deployment "zigbee2mqtt" exceeded its progress deadline',
    podMessage: "back-off 5m0s restarting failed container=zigbee2mqtt",
    log: [
      "info: Starting Zigbee2MQTT version 2.0.0",
      "info: Connecting to MQTT as z2m with canary-mqtt-password",
      "error: Failed to open the adapter /dev/ttyUSB0: no valid USB adapter found",
      "info: Exiting",
    ],
  };
  return demoApp("home/zigbee2mqtt", {
    project: "home",
    syncPolicy: selfHealing(),
    releases: [
      release("Add zigbee2mqtt", objects("1.42.0")),
      release("Update zigbee2mqtt to 2.0.0", objects("2.0.0"), { fault }),
    ],
    deployed: [12 * DAY, 25],
  });
}

/** Synced by hand. Its pending commit drops a claim, which makes a pruning sync irreversible. */
function nextcloud(): DemoApp {
  const objects = (tag: string, password: string): KubeObject[] => [
    deployment("home/nextcloud", `nextcloud:${tag}`, { SMTP_PASSWORD: password }),
    service("home/nextcloud", 80),
    object("v1", "Secret", "home/nextcloud-admin", { data: { login: password } }),
  ];
  const previews = claim("home/nextcloud-previews");
  return demoApp("home/nextcloud", {
    project: "home",
    releases: [
      release("Add Nextcloud", [...objects("31.0.5", "canary-smtp-old"), previews]),
      release("Update Nextcloud to 31.0.6", [...objects("31.0.6", "canary-smtp-old"), previews]),
      release("Update Nextcloud to 31.0.7 and drop the previews volume", objects("31.0.7", "canary-smtp-new")),
    ],
    deployed: [30 * DAY, 9 * DAY],
  });
}

/** A chart with its values in Git, and an Application outside Argo CD's namespace. */
function grafana(): DemoApp {
  const helm = {
    valueFiles: ["$values/apps/grafana/values.yaml"],
    values: "adminPassword: canary-grafana-admin\npersistence:\n  enabled: true\n",
    parameters: [{ name: "smtp.relay", value: "canary-smtp-relay" }],
  };
  const objects = [deployment("monitoring/grafana", "grafana/grafana:12.0.2"), service("monitoring/grafana", 80)];
  const message = "Keep Grafana's data on a volume";
  return demoApp("monitoring/grafana", {
    appNamespace: "monitoring",
    syncPolicy: { automated: { prune: true } },
    sources: [
      { repoURL: "https://grafana.github.io/helm-charts", chart: "grafana", targetRevision: "9.2.10", helm },
      { repoURL: REPOSITORY, targetRevision: "main", ref: "values" },
    ],
    releases: [release(message, objects, { revisions: ["9.2.10", commitOf(message)] })],
    deployed: [4 * DAY],
  });
}

function onLostNode(path: string, image: string): DemoApp {
  const fault = {
    health: "Progressing" as const,
    message: "Waiting for rollout to finish: 0 of 1 updated replicas are available...",
    podMessage: "",
  };
  const app = demoApp(path, {
    syncPolicy: selfHealing(),
    releases: [release(`Add ${path}`, [deployment(path, image), service(path, 3000)], { fault })],
    deployed: [20 * DAY],
  });
  app.metadata.ownerReferences = [{ kind: "ApplicationSet", name: "dev-tools" }];
  app.healthSince = timestamp(minutesAgo(39));
  return app;
}
