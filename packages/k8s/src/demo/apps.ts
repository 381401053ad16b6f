import type { Container } from "../model/types.js";

export interface App {
  namespace: string;
  name: string;
  /** Its image in each revision, oldest first. */
  images: string[];
  port: number;
  /** One pod on each. A pod without a node is pending. */
  nodes: (string | undefined)[];
  /** Minutes since the last rollout. Default: some days. */
  rolledOut?: number;
  isPublic?: boolean;
  /** The size of its claim and how much of it is used, in Gi. */
  data?: [size: number, used: number];
  /** Millicores and Mi in use. */
  use: [cpu: number, memory: number];
  secrets?: Record<string, string>;
  container?: Partial<Container>;
  log: string[];
}

const NEXTCLOUD_REQUESTS = Array.from(
  { length: 400 },
  (_, index) => `10.42.0.${index % 9} "GET /status.php HTTP/1.1" 200 ${170 + (index % 7)}`,
);

export const APPS: App[] = [
  {
    namespace: "monitoring",
    name: "grafana",
    images: ["grafana/grafana:11.5.2", "grafana/grafana:11.6.0"],
    port: 3000,
    nodes: ["k3s-1"],
    isPublic: true,
    use: [12, 180],
    secrets: { GF_SECURITY_ADMIN_PASSWORD: "canary-grafana-admin-4f1d" },
    log: ['logger=http.server level=info msg="HTTP Server Listen" address=[::]:3000'],
  },
  {
    namespace: "monitoring",
    name: "prometheus",
    images: ["prom/prometheus:v3.2.1"],
    port: 9090,
    nodes: ["k3s-2"],
    data: [50, 31],
    use: [210, 1450],
    container: { resources: { requests: { cpu: "250m", memory: "1Gi" }, limits: { memory: "2Gi" } } },
    log: [
      'level=INFO msg="Server is ready to receive web requests."',
      'level=INFO msg="Head GC completed" duration=41ms',
    ],
  },
  {
    namespace: "monitoring",
    name: "loki",
    images: ["grafana/loki:3.4.2"],
    port: 3100,
    nodes: ["k3s-2"],
    data: [20, 6],
    use: [45, 310],
    log: ['level=info msg="Loki started"'],
  },
  {
    namespace: "home",
    name: "home-assistant",
    images: ["ghcr.io/home-assistant/home-assistant:2025.3"],
    port: 8123,
    nodes: ["k3s-1"],
    isPublic: true,
    data: [10, 2],
    use: [60, 520],
    log: ["INFO (MainThread) [homeassistant.bootstrap] Home Assistant initialized in 14.2s"],
  },
  {
    namespace: "home",
    name: "zigbee2mqtt",
    images: ["koenkk/zigbee2mqtt:1.42.0", "koenkk/zigbee2mqtt:2.0.0"],
    port: 8080,
    nodes: ["k3s-1"],
    rolledOut: 25,
    use: [0, 0],
    container: {
      env: [
        { name: "TZ", value: "Europe/Berlin" },
        { name: "ZIGBEE2MQTT_CONFIG_MQTT_PASSWORD", value: "canary-mqtt-7be2" },
      ],
    },
    log: [
      "info: z2m: Starting Zigbee2MQTT version 2.0.0",
      "info: z2m: Using MQTT login z2m with canary-mqtt-7be2",
      "error: z2m: Error: cannot open adapter /dev/ttyUSB0: no valid USB adapter found, set serial.adapter",
      "error: z2m: Exiting...",
    ],
  },
  {
    namespace: "home",
    name: "nextcloud",
    images: ["nextcloud:30.0.6"],
    port: 80,
    nodes: ["k3s-2"],
    isPublic: true,
    data: [200, 124],
    use: [85, 640],
    secrets: { POSTGRES_PASSWORD: "canary-nextcloud-db-92aa" },
    log: NEXTCLOUD_REQUESTS.toSpliced(
      120,
      0,
      "ERROR cannot reach postgres://nextcloud:canary-nextcloud-db-92aa@db:5432/nextcloud, retrying",
    ),
  },
  {
    namespace: "dev",
    name: "gitea",
    images: ["gitea/gitea:1.23.5"],
    port: 3000,
    nodes: ["k3s-3"],
    isPublic: true,
    data: [20, 4],
    use: [0, 0],
    secrets: { GITEA__security__SECRET_KEY: "canary-gitea-key-c07e" },
    log: [],
  },
  {
    namespace: "dev",
    name: "woodpecker",
    images: ["woodpeckerci/woodpecker-server:v3.4.0"],
    port: 8000,
    nodes: ["k3s-3"],
    isPublic: true,
    data: [5, 1],
    use: [0, 0],
    container: { args: ["--agent-secret", "canary-woodpecker-agent-31f8"] },
    log: [],
  },
  {
    namespace: "media",
    name: "tdarr",
    images: ["ghcr.io/haveagitgat/tdarr:2.35.02"],
    port: 8265,
    nodes: [undefined],
    rolledOut: 180,
    use: [0, 0],
    container: { resources: { requests: { "nvidia.com/gpu": "1" }, limits: { "nvidia.com/gpu": "1" } } },
    log: [],
  },
  {
    namespace: "argocd",
    name: "argocd-server",
    images: ["quay.io/argoproj/argocd:v2.14.7"],
    port: 8080,
    nodes: ["k3s-2"],
    isPublic: true,
    use: [8, 95],
    log: ['level=info msg="argocd v2.14.7 serving on port 8080"'],
  },
  {
    namespace: "kube-system",
    name: "traefik",
    images: ["traefik:v3.3.4"],
    port: 8443,
    nodes: ["k3s-1", "k3s-2"],
    use: [15, 70],
    log: ["INF Starting provider *ingress.Provider"],
  },
  {
    namespace: "kube-system",
    name: "coredns",
    images: ["coredns/coredns:1.12.0"],
    port: 53,
    nodes: ["k3s-1"],
    use: [4, 22],
    log: ["[INFO] plugin/reload: Running configuration"],
  },
];
