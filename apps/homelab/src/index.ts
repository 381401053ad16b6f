import type { Plugin } from "@homelab/mcp-core";
import { host } from "@homelab/mcp-host";
import { argocd } from "@homelab/mcp-argocd";
import { proxmox } from "@homelab/mcp-proxmox";
import { prometheus } from "@homelab/mcp-prometheus";
import { alertmanager } from "@homelab/mcp-alertmanager";
import { loki } from "@homelab/mcp-loki";
import { grafana } from "@homelab/mcp-grafana";
import { k8s } from "@homelab/mcp-k8s";
import { docker } from "@homelab/mcp-docker";
import { gateway } from "@homelab/mcp-gateway";
import { media } from "@homelab/mcp-media";
import { n8n } from "@homelab/mcp-n8n";
import { terraform } from "@homelab/mcp-terraform";
import { pangolin } from "@homelab/mcp-pangolin";
import { runbooks } from "@homelab/mcp-runbooks";
import { ansible } from "@homelab/mcp-ansible";
import { notify } from "@homelab/mcp-notify";
import { restic } from "@homelab/mcp-restic";
import { homeAssistant } from "@homelab/mcp-home-assistant";
import { uptimeKuma } from "@homelab/mcp-uptime-kuma";
import { orbi } from "@homelab/mcp-orbi";

/** Every system. Where two know a name for one address, the earlier one's is used. */
export const plugins: Plugin[] = [
  k8s,
  docker,
  proxmox,
  argocd,
  prometheus,
  alertmanager,
  loki,
  grafana,
  host,
  gateway,
  media,
  n8n,
  terraform,
  pangolin,
  runbooks,
  ansible,
  notify,
  restic,
  homeAssistant,
  uptimeKuma,
  orbi,
];
