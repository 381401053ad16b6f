import { expect, it } from "vitest";
import { startDemo, steady } from "../../test/demo.js";

it("lists containers by project with problems first, inspecting only the doubtful", async () => {
  const { server, wire } = await startDemo();
  expect(await server.ask("docker_list_containers")).toMatchInlineSnapshot(`
    "Containers on dockerbox: 13, 1 with problems.
    name | project | status | image | ports
    vaultwarden | - | restarting x12, exit 1: "cannot open /data/db.sqlite3: permission denied" | vaultwarden/server:latest | 8222→80
    n8n | - | up 6d | n8nio/n8n:latest | 5678
    uptime-kuma | - | up 6d | louislam/uptime-kuma:1 | 3001
    pihole | dns | up 6d | pihole/pihole:latest | 53, 53/udp, 8053→80
    gluetun | media | up 6d, healthy | qmcgaw/gluetun:v3 | 8000, 8080
    jellyfin | media | up 6d | jellyfin/jellyfin:10.10.7 | 8096
    prowlarr | media | up 6d, healthy | lscr.io/linuxserver/prowlarr:latest | 9696
    qbittorrent | media | up 6d | lscr.io/linuxserver/qbittorrent:latest | -
    radarr | media | up 6d, healthy | lscr.io/linuxserver/radarr:latest | 7878
    sonarr | media | up 6d, healthy | lscr.io/linuxserver/sonarr:latest | 8989
    immich | photos | up 6d | ghcr.io/immich-app/immich-server:release | 2283
    immich-postgres | photos | up 6d | postgres:16 | -
    immich-redis | photos | up 6d, healthy | redis:7 | -"
  `);
  expect(wire.requests.filter((request) => /containers\/\w+\/json/.test(request))).toHaveLength(3);
  expect(await server.ask("docker_list_containers", { project: "dns" })).toMatchInlineSnapshot(`
    "Containers of project dns on dockerbox: 1.
    name | project | status | image | ports
    pihole | dns | up 6d | pihole/pihole:latest | 53, 53/udp, 8053→80"
  `);
});

it("counts a large engine's containers by project", async () => {
  const { server, engine } = await startDemo();
  for (let index = 0; index < 500; index++) {
    const Labels = { "com.docker.compose.project": `site${index % 2}` };
    engine.start(engine.create(`web-${index}`, { Image: "redis:7", Labels }), Date.now() - 9e8);
  }
  expect(steady(await server.ask("docker_list_containers"))).toMatchInlineSnapshot(`
    "Containers on dockerbox: 513, 1 with problems.
    name | status | image | ports
    vaultwarden | restarting x12, exit 1: "cannot open /data/db.sqlite3: permission denied" | vaultwarden/server:latest | 8222→80
    The other 512 by project: site0 250, site1 250, media 6, photos 3, (none) 2, dns 1
    For those 512 by name: docker_more page=P"
  `);
});

it("inspects a container", async () => {
  const { server } = await startDemo();
  expect(await server.ask("docker_inspect", { name: "immich" })).toMatchInlineSnapshot(`
    "immich: running for 6d
    id: 1d079f5b1cdf, created 20d ago
    image: ghcr.io/immich-app/immich-server:release (2cecfd369508)
    compose: photos/immich in /srv/photos/compose.yaml
    ports: 2283
    urls: https://immich.lab.example
    networks: photos_default 172.19.0.10
    depends on: immich-postgres, immich-redis
    command: /init
    restart policy: unless-stopped
    Mounts:
    /data from /mnt/tank/photos
    Environment:
    REDIS_HOSTNAME=immich-redis
    Values hidden: DB_URL"
  `);
  expect(await server.ask("docker_inspect", { name: "qbit" })).toContain("networks: that of gluetun");
});

it("reads the logs of a terminal and of a project", async () => {
  const { server } = await startDemo();
  expect(steady(await server.ask("docker_logs", { name: "jellyfin", lines: 1 }))).toMatchInlineSnapshot(`
    "jellyfin: read the newest 1 line (45B, oldest T ago).
    Last lines, newest T ago (quoted data):
    > [INF] Scan Media Library completed"
  `);
  expect(steady(await server.ask("docker_logs", { name: "photos", since: "25m" }))).toMatchInlineSnapshot(`
    "project photos: read all 3 lines since T ago (138B, oldest T ago).
    Last lines, newest T ago (quoted data):
    > [immich] LOG [Database] Connected as immich with [redacted]
    > [immich-postgres] LOG:  checkpoint complete
    > [immich-redis] Background saving done for [redacted]"
  `);
});

it("gives stats when fields are missing", async () => {
  const { server, engine } = await startDemo();
  engine.container("immich-redis").stats = {
    read: "0001-01-01T00:00:00Z",
    memory_stats: {},
    cpu_stats: {},
    networks: null,
  };
  engine.container("immich-postgres").stats = { memory_stats: { usage: 2 ** 28, limit: 2 ** 29 } };
  expect(await server.ask("docker_stats", { name: "photos", sort: "memory" })).toMatchInlineSnapshot(`
    "3 containers on dockerbox: CPU 21% of 400%, memory 1.4Gi of 8Gi. Traffic is since each started.
    name | cpu | memory | net in/out
    immich | 21% | 1.1Gi | 3.4Gi/1.8Gi
    immich-postgres | unknown | 256Mi of 512Mi | -
    immich-redis | unknown | unknown | -"
  `);
});

it("folds events, and says when the engine has forgotten earlier ones", async () => {
  const { server, engine } = await startDemo();
  expect(steady(await server.ask("docker_events"))).toMatchInlineSnapshot(`
    "24 events since T ago, or the engine's start if later.
    last | of | what
    T ago | vaultwarden | exited 1 (x12)
    T ago | vaultwarden | started (x12)"
  `);
  for (let index = 0; index < 300; index++) engine.record(engine.container("sonarr"), "exec_die");
  expect(steady(await server.ask("docker_events", { name: "media" }))).toMatchInlineSnapshot(
    `"No events of project media back to T ago (the engine keeps 256)."`,
  );
});

it("shows what takes the disk, and who uses each object", async () => {
  const { server } = await startDemo();
  expect(await server.ask("docker_disk_usage")).toMatchInlineSnapshot(`
    "Docker on dockerbox takes 11Gi, 1.5Gi of it unused. Bind mounts and logs are not counted.
    kind | count | size | unused
    images | 14 | 7Gi | 1.1Gi
    containers | 13 | 119Mi | 0B
    volumes | 7 | 3.5Gi | 0B
    build-cache | 1 | 340Mi | 340Mi
    Largest:
    volume media_jellyfin 2.3Gi
    image ghcr.io/immich-app/immich-server:release 1.7Gi
    image jellyfin/jellyfin:10.10.7 1.2Gi
    image 9273c863ba58 (untagged jellyfin/jellyfin) 1.1Gi, unused
    image n8nio/n8n:latest 980Mi
    volume photos_database 600Mi
    image louislam/uptime-kuma:1 440Mi
    image postgres:16 430Mi
    volume dns_pihole 267Mi
    image vaultwarden/server:latest 250Mi
    Next: docker_prune kind=images all=true; docker_prune kind=build-cache"
  `);
  expect(await server.ask("docker_list", { kind: "networks" })).toMatchInlineSnapshot(`
    "Networks on dockerbox: 5.
    name | subnets | used by (in every row, driver: bridge)
    bridge | 172.17.0.0/16 | n8n, uptime-kuma, vaultwarden
    dns_default | 172.20.0.0/16 | pihole
    media_default | 172.18.0.0/16 | gluetun, jellyfin, prowlarr, radarr, sonarr
    photos_default | 172.19.0.0/16 | immich, immich-postgres, immich-redis
    wiki_default | 172.21.0.0/16 | nothing"
  `);
  expect(await server.ask("docker_list", { kind: "images" })).toMatch(/untagged jellyfin\/jellyfin.* nothing/);
});

it("answers a mistyped name with near ones", async () => {
  const { server } = await startDemo();
  for (const tool of ["inspect", "logs", "stats", "events", "stop", "update", "remove"]) {
    expect(await server.fail(`docker_${tool}`, { name: "jelyfin" })).toContain("Did you mean jellyfin?");
  }
  expect(await server.fail("docker_list_containers", { project: "fotos" })).toContain("Did you mean photos?");
});

it("shows no planted secret", async () => {
  const { server, engine } = await startDemo();
  const answers = await Promise.all([
    ...engine.containers.flatMap(({ Name }) =>
      ["inspect", "logs", "diagnose"].map((tool) => server.ask(`docker_${tool}`, { name: Name.slice(1) })),
    ),
    ...["images", "volumes", "networks"].map((kind) => server.ask("docker_list", { kind })),
    ...["overview", "events", "disk_usage", "list_containers"].map((tool) => server.ask(`docker_${tool}`)),
  ]);
  expect(answers.join("\n")).not.toContain("canary-");
});
