// Systems with an HTTP API: the demo's stand-ins, over generated data.
import { named } from "../../apps/homelab/test/demo-calls.js";
import * as argo from "../../packages/argocd/src/demo/objects.ts";
import * as argoApi from "../../packages/argocd/src/demo/server.ts";
import * as argoStory from "../../packages/argocd/src/demo/story.ts";
import { grafanaStandIn } from "../../packages/grafana/src/demo/server.ts";
import * as grafanaStory from "../../packages/grafana/src/demo/story.ts";
import { lokiStandIn } from "../../packages/loki/src/demo/server.ts";
import * as n8nApi from "../../packages/n8n/src/demo/server.ts";
import { execute, nodeOf, workflowOf } from "../../packages/n8n/src/demo/story.ts";
import * as pangolinApi from "../../packages/pangolin/src/demo/server.ts";
import { demoResource } from "../../packages/pangolin/src/demo/story.ts";
import * as pve from "../../packages/proxmox/src/demo/index.ts";
import * as kumaApi from "../../packages/uptime-kuma/src/demo/server.ts";
import { downFor, site } from "../../packages/uptime-kuma/src/demo/story.ts";
import { DAY, isBroken, machine, MACHINES, minutesAgo, times } from "./world.mjs";

export const proxmox = {
  usual: [MACHINES, "guests"],
  proof: "proxmox_list_guests",
  args: { name: "vm-7" },
  plans: {
    ...named("vm-3", "proxmox_shutdown proxmox_stop proxmox_reboot proxmox_back_up"),
    ...named("vm-7", "proxmox_start proxmox_destroy"),
    ...named("vm-3", "proxmox_rollback_snapshot proxmox_delete_snapshot", { snapshot: "before-0" }),
    proxmox_create_snapshot: { name: "vm-3", snapshot: "now" },
    proxmox_clone: { template: "vm-27", name: "copy" },
    proxmox_migrate: { name: "vm-3", node: "pve0" },
    proxmox_set_resources: { name: "vm-3", cpus: 1 },
    proxmox_grow_disk: { name: "vm-3", size: "+1G" },
  },
  async start(size, { serve }) {
    const state = pve.demoState();
    const nodes = times(size / 15, (i) => `pve${i}`);
    const [, zfs] = state.storages;
    state.nodes = nodes.map((name, i) => pve.demoNode({ ...machine(1000 + i), name, memoryGi: 128 }));
    state.storages = [...nodes.map((node) => ({ ...zfs, nodes: [node] })), { ...state.storages.at(-1), nodes }];
    state.guests = times(size, (i) => ({
      ...pve.demoVm({ ...machine(i), guest: { on: nodes[i % nodes.length], id: 100 + i } }),
      status: isBroken(i) ? "stopped" : "running",
      snapshots: times(2, (n) => ({ name: `before-${n}`, snaptime: minutesAgo((i + n) * DAY) / 1000 })),
    }));
    state.guests[27].config.template = 1;
    Object.assign(state, { tasks: [], archives: [] });
    Object.assign(state.backupJobs[0], { all: 1, vmid: undefined });
    for (const time of times(14, (night) => minutesAgo(night * DAY + 600))) {
      for (const node of nodes) {
        const own = state.guests.filter((guest) => guest.node === node);
        const log = own.map(({ vmid }) => `INFO: Finished Backup of VM ${vmid} (00:02:10)`);
        const starttime = Math.floor(time / 1000);
        pve.addTask(state, { node, type: "vzdump", log, starttime, endtime: starttime + 900, status: "OK" });
        state.archives.push(...own.map(({ vmid }) => ({ vmid, storage: "nas-backup", time, size: 2 ** 33 })));
      }
    }
    return { url: [await serve(pve.proxmoxStandIn(state).app)], token: pve.DEMO_TOKEN };
  },
};

export const argocd = {
  usual: [40, "apps"],
  proof: "argocd_list_apps",
  args: { name: "app-7" },
  plans: {
    ...named("app-4", "argocd_refresh argocd_rollback"),
    argocd_sync: { name: "app-3", rerun: true },
    argocd_set_auto_sync: { name: "app-3", enabled: false },
  },
  async start(size, { serve }) {
    const fault = { health: "Degraded", message: "exceeded its progress deadline", podMessage: "back-off" };
    const apps = times(size, (i) => {
      const path = `team-${i % 8}/app-${i}`;
      const maps = times(12, (n) => argo.object("v1", "ConfigMap", `${path}-${n}`));
      const values = times(60, (n) => `setting${n}: value-${n}`).join("\n");
      const objects = (n) => [argo.deployment(path, `app:${n}`), argo.service(path, 80), ...maps];
      return argo.demoApp(path, {
        syncPolicy: i === 4 ? {} : { automated: { prune: true, selfHeal: true } },
        sources: [{ repoURL: argo.REPOSITORY, chart: "app", helm: { values: `${values}\npassword: canary-${i}` } }],
        releases: times(10, (n) => argo.release(`Update ${i} to ${n}`, objects(n), isBroken(i) ? { fault } : {})),
        deployed: times(10, (n) => (9 - n) * 10 * DAY + (i % 10) * DAY + 60),
      });
    });
    return { url: await serve(argoApi.argoServer({ ...argoStory.demoState(), apps })), token: argoApi.DEMO_TOKEN };
  },
};

export const grafana = {
  usual: [50, "dashboards"],
  proof: "grafana_list_dashboards",
  args: { name: "Board 7", dashboard: "Board 7", panel: "1" },
  plans: { grafana_add_annotation: { text: "A note", dashboard: "Board 7" }, grafana_delete_annotation: { id: 7 } },
  async start(size, { serve }) {
    const state = grafanaStory.demoState();
    const [{ body }, [source]] = [state.dashboards[0], state.sources];
    const panels = times(size / 2, (i) => ({ ...body.panels[1], id: i + 1, title: `Panel ${i}` }));
    state.dashboards = times(size, (i) => {
      const board = { uid: `board-${i}`, title: `Board ${i}` };
      return { ...board, folderTitle: `Folder ${i % 6}`, body: { ...body, ...board, panels } };
    });
    state.sources.push(...times(size / 10, (i) => ({ ...source, uid: `s${i}`, name: `s${i}`, isDefault: false })));
    state.annotations = times(size * 2, (id) => ({ ...state.annotations[2], id, text: `Deployed app-${id}` }));
    const rules = times(size, (i) => {
      const alertOn = (n) => ({ labels: { alertname: `Rule${i}`, instance: `${machine(n).ip}:9100` } });
      const alerts = times(10, (n) => ({ ...alertOn(n), state: isBroken(i) ? "Alerting" : "Normal" }));
      return { name: `Rule${i}`, state: isBroken(i) ? "firing" : "inactive", health: "ok", alerts };
    });
    state.ruleGroups = [{ name: "every-minute", file: "Lab", rules }];
    return { url: await serve(grafanaStandIn(state)), token: state.token };
  },
};

export const loki = {
  usual: [100, "streams"],
  proof: "loki_labels",
  args: { name: "team-1", query: '{namespace="team-1"}' },
  calls: { loki_labels: { label: "pod" } },
  async start(size, { serve }) {
    const line = (n) => [BigInt(minutesAgo(50 - n / 4)) * 1_000_000n, `${n % 50 ? "info" : "error"}: request ${n}`];
    const streams = times(size, (i) => ({
      labels: { namespace: `team-${i % 8}`, app: `app-${i}`, pod: `app-${i}-7f8b6d9c54-m4tzp`, job: "pods" },
      lines: times(200, line),
    }));
    return { url: await serve(lokiStandIn({ streams })) };
  },
};

export const n8n = {
  usual: [100, "workflows"],
  proof: "n8n_workflows",
  calls: { n8n_execution: { name: "Flow 7" } },
  plans: { n8n_run: { name: "Flow 3" } },
  async start(size, { serve }) {
    const workflows = times(size, (i) => {
      const request = (n) => nodeOf(`Step ${n}`, "httpRequest", { url: `https://app-${i}.lab.example/${n}` });
      const trigger = i === 3 ? nodeOf("Hook", "webhook", { path: "hook" }) : nodeOf("Hourly", "scheduleTrigger");
      const code = nodeOf("Code", "code", { jsCode: "items.push({ json: {} });\n".repeat(80) });
      return workflowOf(`flow${i}`, `Flow ${i}`, [trigger, ...times(10, request), code]);
    });
    const fault = { node: "Step 3", httpCode: "503", message: "Service unavailable", description: "" };
    const faults = Object.fromEntries(workflows.filter((_, i) => isBroken(i)).map(({ id }) => [id, fault]));
    const state = { workflows, executions: [], faults };
    for (const minutes of [130, 70, 10]) for (const one of workflows) execute(state, one, { mode: "trigger", minutes });
    // One runs every minute, and pushes the others down the list.
    times(300, () => execute(state, workflows[0], { mode: "trigger" }));
    return { url: await serve(n8nApi.standIn(state)), ...n8nApi.CREDENTIALS };
  },
};

export const pangolin = {
  usual: [40, "resources"],
  proof: "pangolin_resources",
  calls: { pangolin_describe: { name: "app-7" } },
  plans: {
    pangolin_set_enabled: { name: "app-3", enabled: false },
    pangolin_update_target: { name: "app-3", port: 81 },
  },
  async start(size, { serve }) {
    const sites = times(size / 10, (siteId) => ({ siteId, niceId: `s${siteId}`, name: `s${siteId}`, type: "newt" }));
    const targetOf = (i) => ({ ip: machine(i).ip, port: 80, siteId: i % sites.length });
    const resources = times(size, (i) => demoResource(i, `app-${i}`, targetOf(i)));
    const answering = new Set(times(size, (i) => !isBroken(i) && `http://${machine(i).ip}:80/`));
    const url = await serve(pangolinApi.pangolinServer({ sites, resources, answering }));
    return { url, token: pangolinApi.DEMO_TOKEN, org: pangolinApi.DEMO_ORG };
  },
};

export const uptimeKuma = {
  usual: [50, "monitors"],
  proof: "uptime_kuma_status",
  async start(size, { serve }) {
    const monitors = times(size, (i) => site(`app-${i}`, isBroken(i) ? downFor(30) : {}));
    const url = await serve(kumaApi.kumaServer(() => monitors, "2.1.0"));
    return { url, token: kumaApi.DEMO_KEY, statusPage: kumaApi.DEMO_PAGE };
  },
};
