// Plain JavaScript, because the benchmark imports it too.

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
export const EXAMPLES = {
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
  pangolin_update_target: [{ checkPort: 2283 }, { checkPath: "/up" }],
  pangolin_set_enabled: [{ enabled: true }, { enabled: false }],
  home_assistant_states: ["camera", "device_tracker.phone", "geocoded", "guest"].map((search) => ({ search })),
  home_assistant_history: ["phone", "guest"].map((name) => ({ name })),
  home_assistant_call: [{ name: "office lights", service: "turn_off" }],
  notify_send: [{ text: "A note" }],
  runbooks_show: [{ name: "node-maintenance" }],
  runbooks_resume: [{ name: "update-container" }],
  media_search: [{ title: "nosferatu" }],
  media_add: [{ title: "nosferatu" }],
  runbooks_node_maintenance: [{ node: "k3s-2" }],
  n8n_execution: [{ name: "Mirror repositories" }, { name: "Deploy the website" }],
  n8n_run: [{ name: "Deploy the website" }],
  prometheus_query: [{ query: "up" }, { query: "up", since: "1h" }],
};

/** The same arguments for several tools. */
export const named = (name, tools, more) =>
  Object.fromEntries(tools.split(" ").map((tool) => [tool, { name, ...more }]));

/** What turns a tool's first example into a call that is answered, or for a change tool, planned. */
const SUBJECTS = {
  ...named("grafana", "lab_diagnose lab_logs lab_lookup k8s_describe k8s_manifest k8s_logs k8s_exec restic_find"),
  ...named("grafana", "k8s_scale k8s_restart k8s_rollback k8s_set_image pangolin_describe pangolin_update_target"),
  ...named("k3s-1", "k8s_cordon k8s_uncordon k8s_drain k8s_delete"),
  ...named("pihole", "docker_inspect docker_logs docker_start docker_stop docker_restart docker_remove"),
  ...named("gluetun", "docker_update"),
  ...named("dockerbox", "proxmox_describe proxmox_usage proxmox_shutdown proxmox_stop proxmox_reboot proxmox_back_up"),
  ...named("dockerbox", "proxmox_create_snapshot proxmox_rollback_snapshot proxmox_delete_snapshot proxmox_migrate"),
  ...named("dockerbox", "proxmox_set_resources proxmox_grow_disk"),
  ...named("minecraft", "proxmox_start proxmox_destroy"),
  ...named("scratch", "proxmox_clone"),
  ...named("nextcloud", "argocd_describe argocd_diff argocd_history argocd_logs argocd_refresh argocd_sync"),
  ...named("nextcloud", "argocd_rollback argocd_terminate"),
  ...named("restic", "k8s_run_cronjob"),
  ...named("gitea", "loki_search"),
  ...named("sonarr", "docker_rollback runbooks_update_container"),
  lab_find: { search: "why is the disk full" },
  lab_call: { name: "k8s_nodes" },
  k8s_list: { kind: "deployments" },
  k8s_patch: { name: "grafana", kind: "deployment" },
  docker_list: { kind: "images" },
  argocd_set_auto_sync: { name: "grafana", enabled: false },
  pangolin_set_enabled: { name: "grafana", enabled: false },
};

export function argumentsFor(tool) {
  return { ...EXAMPLES[tool]?.[0], ...SUBJECTS[tool] };
}

/** The demo gives these tools nothing to do until another change has been made, or has failed. */
export const COMES_AFTER = {
  k8s_uncordon: ["k8s_cordon", argumentsFor("k8s_cordon")],
  docker_start: ["docker_stop", argumentsFor("docker_stop")],
  docker_rollback: ["docker_update", { name: "sonarr" }],
  media_resume: ["media_pause", argumentsFor("media_pause")],
  runbooks_resume: ["runbooks_update_container", { name: "jellyfin", image: "example/missing:1", soak: "0s" }],
};

/** No sync of the demo runs for long enough to be ended. */
export const HAS_NOTHING_TO_DO = ["argocd_terminate"];
