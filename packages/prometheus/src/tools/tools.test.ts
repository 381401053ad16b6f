import { expect, test } from "vitest";
import { startDemo } from "../../test/demo.js";

const { ask, fail } = await startDemo();

test("what uses the most CPU, memory and disk", async () => {
  expect(await ask("prometheus_hosts", { sort: "disk" })).toMatchInlineSnapshot(`
    "(demo data) 7 machines, by disk. CPU is a 5m average.
    host | cpu | memory | fullest disk | up
    nas | 3.9% of 4 cores | 19% of 16Gi | /mnt/tank 91% full, 657Gi free, full in about 9d | 63d
    dockerbox | 62% of 4 cores | 77% of 8Gi | / 52% full, 31Gi free | 12d
    k3s-1 | 30% of 4 cores | 58% of 16Gi | / 35% full, 41Gi free | 19d
    pve1 | 21% of 16 cores | 71% of 64Gi | / 31% full, 44Gi free | 41d
    k3s-2 | 17% of 4 cores | 47% of 16Gi | / 29% full, 45Gi free | 19d
    pve2 | 5.8% of 8 cores | 38% of 32Gi | / 23% full, 49Gi free | 41d
    k3s-3 | not reporting | - | - | -
    Busiest containers:
    CPU cores: jellyfin 1.6, immich 0.39, qbittorrent 0.19, sonarr 0.029, pihole 0.0097
    Memory: immich 1.9Gi, jellyfin 1.4Gi, qbittorrent 620Mi, sonarr 240Mi, pihole 90Mi"
  `);
});

test("one machine, with every disk and its trends", async () => {
  expect(await ask("prometheus_hosts", { name: "nas", since: "1h" })).toMatchInlineSnapshot(`
    "(demo data) 1 machine. CPU is a 5m average.
    host | cpu | memory | fullest disk | up
    nas | 3.9% of 4 cores | 19% of 16Gi | /mnt/tank 91% full, 657Gi free, full in about 9d | 63d
    Other disks:
    nas / 22% full, 50Gi free
    CPU over 1h:
    last | min | avg | max | trend
    3.9% | 3.6% | 3.9% | 4.4% (29m ago) | flat
    Memory over 1h:
    last | min | avg | max | trend
    19% | 19% | 19% | 19% | flat"
  `);
  expect(await fail("prometheus_hosts", { name: "dockerbx" })).toContain("Did you mean dockerbox?");
});

test("targets, by host name too, and without their URL's parameters", async () => {
  expect(await ask("prometheus_targets", { name: "k3s-3" })).toMatchInlineSnapshot(`
    "(demo data) Scrape targets: 1, 1 with problems.
    job | instance | state | url
    node | k3s-3 (192.0.2.23:9100) | down 40m, no route to host | http://192.0.2.23:9100/metrics"
  `);
  expect(await ask("prometheus_targets", { name: "router" })).toMatchInlineSnapshot(`
    "(demo data) Scrape targets: 1.
    job | instance | state | url
    router | 192.0.2.1:9101 | up | http://192.0.2.1:9101/metrics"
  `);
});

test("rules", async () => {
  expect(await ask("prometheus_rules")).toMatchInlineSnapshot(`
    "(demo data) Rules: 6, 4 with problems.
    name | state (in every row, group: homelab)
    TargetDown | 1 firing
    KubeNodeNotReady | 1 firing
    KubeDeploymentReplicasMismatch | 1 firing
    FilesystemAlmostFull | 1 firing
    MemoryAlmostFull | inactive
    Watchdog | 1 firing"
  `);
  expect(await ask("prometheus_rules", { name: "targetdown" })).toMatchInlineSnapshot(`
    "(demo data) TargetDown in group homelab: 1 firing
    query: up == 0
    labels | state | active | says
    instance=192.0.2.23:9100 job=node severity=warning | firing | 38m | "The target cannot be scraped""
  `);
});

test("metrics", async () => {
  expect(await ask("prometheus_metrics")).toMatchInlineSnapshot(
    `"(demo data) 16 metrics. By prefix: node 11, container 2, ALERTS 1, router 1, up 1."`,
  );
  expect(await ask("prometheus_metrics", { search: "disk space" })).toMatchInlineSnapshot(`
    "(demo data) 2 metrics match; labels are given for the first 2.
    name | type | help | labels
    node_filesystem_free_bytes | gauge | Free disk space. | device, fstype, instance, job, mountpoint
    node_filesystem_avail_bytes | gauge | Disk space available to users. | device, fstype, instance, job, mountpoint"
  `);
  expect(await ask("prometheus_metrics", { search: "router_ddns_info" })).toMatchInlineSnapshot(`
    "(demo data) router_ddns_info
    Labels:
    api_key: [redacted]
    instance: router (192.0.2.1:9101)
    job: router
    upstream: https://ddns:[redacted]@ddns.lab.example/update"
  `);
  expect(await fail("prometheus_metrics", { search: "contaner" })).toContain("Did you mean container?");
});

test("the overview", async () => {
  expect(await ask("prometheus_overview")).toMatchInlineSnapshot(`
    "(demo data) 4 problems. prometheus: scrape targets 8/9 up.
    - k3s-3: KubeNodeNotReady firing 35m: "The node is not ready"
    - nas: /mnt/tank 91% full, 657Gi free, full in about 9d; FilesystemAlmostFull is firing
    - k3s-3 (192.0.2.23:9100): node scrape target down 40m, no route to host; TargetDown is firing
    - home/zigbee2mqtt: KubeDeploymentReplicasMismatch firing 20m: "Too few replicas are available""
  `);
});
