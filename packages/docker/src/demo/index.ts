import type { DemoContext } from "@homelab/mcp-core";
import { DEMO_DOMAIN, DEMO_MACHINES, minutesAgo } from "@homelab/mcp-core/demo";
import type { Labels } from "../api.js";
import type { Settings } from "../settings.js";
import { engineApp } from "./app.js";
import { DEMO_APPS, type DemoApp } from "./apps.js";
import { DemoEngine, hashOf, MIB } from "./engine.js";

const DAY = 24 * 60;
const NETWORKS = ["bridge", "media_default", "photos_default", "dns_default", "wiki_default"];

export async function demoSettings(serve: DemoContext["serve"]): Promise<Settings> {
  return { host: await serve(engineApp(demoEngine())), address: DEMO_MACHINES.dockerbox.ip };
}

/** The engine on dockerbox, as docs/demo.md tells it. */
export function demoEngine(): DemoEngine {
  const engine = new DemoEngine();
  engine.networks = NETWORKS.map((Name, index) => ({
    Id: hashOf(Name),
    Name,
    Driver: "bridge",
    Labels: null,
    IPAM: { Config: [{ Subnet: `172.${17 + index}.0.0/16` }] },
  }));
  engine.publish("jellyfin/jellyfin:10.10.7", 1150, minutesAgo(200 * DAY));
  engine.pull("jellyfin/jellyfin:10.10.7");
  for (const app of DEMO_APPS) runApp(engine, app);
  engine.publish("lscr.io/linuxserver/sonarr:latest", 232, minutesAgo(2 * DAY));
  engine.publish("qmcgaw/gluetun:v3", 43, minutesAgo(DAY));
  engine.volumes.push({
    Name: "wiki_uploads",
    Driver: "local",
    Labels: { "com.docker.compose.project": "wiki" },
    Options: { type: "cifs", device: "//nas/wiki", o: "username=wiki,password=canary-cifs-option-2d8c" },
  });
  engine.volumes.forEach(
    (volume, index) => (volume.UsageData = { Size: volume.Options ? -1 : (2400 * MIB) / (index + 1) ** 2 }),
  );
  engine.buildCache = [{ ID: "k2v9x", Size: 340 * MIB, InUse: false }];

  const vaultwarden = engine.container("vaultwarden");
  vaultwarden.crash = "[ERROR] cannot open /data/db.sqlite3: permission denied";
  for (let minutes = 12; minutes >= 1; minutes--) engine.start(vaultwarden, minutesAgo(minutes));
  vaultwarden.RestartCount = 12;
  engine.record(engine.container("immich-redis"), "exec_start: redis-cli -a canary-redis-flag-66d0 ping");
  return engine;
}

export function runApp(engine: DemoEngine, app: DemoApp): void {
  const [imageSize, memory, cpu] = app.size;
  engine.publish(app.image, imageSize, minutesAgo(30 * DAY));
  engine.pull(app.image);
  const ports = (app.ports ?? []).map((mapping) => {
    const [HostPort, inside = ""] = mapping.split(":");
    return [inside.includes("/") ? inside : `${inside}/tcp`, [{ HostIp: "", HostPort }]];
  });
  const ownNetwork = app.project ? `${app.project}_default` : "bridge";
  const creation = {
    Image: app.image,
    Env: app.env,
    Cmd: app.command,
    Tty: app.name === "jellyfin",
    Labels: labelsOf(app),
    Healthcheck: app.check && { Test: app.check },
    HostConfig: {
      NetworkMode: app.networkOf ? `container:${engine.container(app.networkOf).Id}` : ownNetwork,
      RestartPolicy: { Name: "unless-stopped" },
      PortBindings: Object.fromEntries(ports),
      Binds: app.binds,
    },
  };
  const container = engine.create(app.name, creation, minutesAgo(20 * DAY));
  container.load = { cpu, memory: memory * MIB };
  for (let minutes = 600; minutes >= 15; minutes -= 15) container.log.push([minutesAgo(minutes), app.routine]);
  engine.start(container, minutesAgo(6 * DAY));
}

function labelsOf({ name, project, dependsOn = [], isPublic, labels }: DemoApp): Labels {
  return {
    ...labels,
    ...(isPublic && { [`traefik.http.routers.${name}.rule`]: `Host(\`${name}.${DEMO_DOMAIN}\`)` }),
    ...(project && {
      "com.docker.compose.project": project,
      "com.docker.compose.project.config_files": `/srv/${project}/compose.yaml`,
      "com.docker.compose.service": name,
      "com.docker.compose.depends_on": dependsOn.map((service) => `${service}:service_started:false`).join(","),
    }),
  };
}
