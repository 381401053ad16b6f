/** Things in the demo lab, of every system, and one name that is nowhere. */
export const NAMES = [
  "grafana",
  "zigbee2mqtt",
  "nextcloud",
  "gitea",
  "restic",
  "tdarr",
  "home-assistant",
  "traefik",
  "vaultwarden",
  "pihole",
  "gluetun",
  "qbittorrent",
  "sonarr",
  "immich",
  "media",
  "photos",
  "pve1",
  "k3s-1",
  "k3s-3",
  "dockerbox",
  "nas",
  "scratch",
  "unifi",
  "minecraft",
  "no-such-thing",
];

/** What a tool needs besides a name. */
export const EXAMPLES: Record<string, Record<string, unknown>[]> = {
  k8s_list: ["secrets", "configmaps", "deployments", "ingresses"].map((kind) => ({ kind })),
  k8s_scale: [{ replicas: 3 }],
  k8s_set_image: [{ image: "example/app:2" }],
  k8s_patch: [
    {
      patch: {
        spec: {
          template: {
            spec: { containers: [{ name: "other", image: "a", env: [{ name: "X", value: "canary-patch-1" }] }] },
          },
        },
      },
    },
  ],
  k8s_apply: [
    {
      manifest: {
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name: "new", namespace: "home" },
        stringData: { anything: "canary-apply-1" },
      },
    },
  ],
  k8s_exec: [{ command: ["env"] }],
  proxmox_create_snapshot: [{ snapshot: "now" }],
  proxmox_rollback_snapshot: [{ snapshot: "before-upgrade" }],
  proxmox_delete_snapshot: [{ snapshot: "before-upgrade" }],
  proxmox_clone: [{ template: "9000" }],
  proxmox_migrate: [{ node: "pve2" }],
  proxmox_set_resources: [{ cpus: 2 }],
  proxmox_grow_disk: [{ size: "+1G" }],
  alertmanager_silence: [{ name: "TargetDown" }],
  alertmanager_unsilence: [{ name: "7c1e52a4" }],
  loki_query: [{ query: '{namespace=~".+"}' }, { query: '{container=~".+"}', lines: 500 }],
  grafana_describe_dashboard: ["Nodes", "App logs", "Storage"].map((name) => ({ name })),
  grafana_panel_data: [
    { dashboard: "App logs", panel: "Lines" },
    { dashboard: "Storage", panel: "1" },
  ],
  grafana_link: [{ dashboard: "Nodes" }],
  grafana_add_annotation: [{ text: "A note" }],
  grafana_delete_annotation: [{ id: 3 }],
  ansible_read: [{ name: "pending-updates" }, { name: "stat" }],
  ansible_facts: [{}, { search: "env" }],
  ansible_playbook: [{ name: "baseline" }],
  ansible_module: [{ name: "service", hosts: "nas" }],
  terraform_state: [{ name: "k3s-1" }, { name: "cloud_init" }],
  host_restart: [{ host: "nas", name: "smbd" }],
  host_run: [{ host: "nas", name: "scrub" }],
  ...Object.fromEntries(
    ["media_retry", "media_pause", "media_resume", "media_remove"].map((tool) => [
      tool,
      [{ name: "d92c2d87" }, { name: "bf814092" }],
    ]),
  ),
  media_search: [{ title: "nosferatu" }],
  media_add: [{ title: "nosferatu" }],
  prometheus_query: [{ query: "up" }, { query: "up", since: "1h" }],
};
