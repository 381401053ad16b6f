import { expect, test } from "vitest";
import { startDemo } from "../../test/demo.js";
import { startLoki } from "../../test/loki.js";

test("labels come with sample values", async () => {
  const { ask, fail } = await startDemo();
  expect(await ask("loki_labels")).toMatchInlineSnapshot(`
    "Labels in the last 1d: 11.
    app: gitea, restic, traefik, zigbee2mqtt
    compose_project: media
    compose_service: sonarr
    container: gitea, restic, sonarr, traefik, vaultwarden, zigbee2mqtt
    host: dockerbox, k3s-3, nas
    job: backup/restic, dev/gitea, docker, home/zigbee2mqtt, journal, kube-system/traefik
    namespace: backup, dev, home, kube-system
    node_name: k3s-1, k3s-2, k3s-3
    pod: gitea-5b7c8d6f9d-q8vnr, restic-29304120-x7k2p, traefik-84d6c7b9f5-h7lcw, zigbee2mqtt-6c9d7b5f48-w2xkq, zigbee2mqtt-7f8b6d9c54-m4tzp
    service_name: gitea, journal, restic, sonarr, traefik, vaultwarden and 1 more
    unit: k3s-agent.service, smartd.service, ssh.service"
  `);
  expect(await ask("loki_labels", { label: "pod", selector: '{namespace="home"}' })).toMatchInlineSnapshot(`
    "Values of pod of {namespace="home"} in the last 1d: 2.
    zigbee2mqtt-6c9d7b5f48-w2xkq, zigbee2mqtt-7f8b6d9c54-m4tzp"
  `);
  expect(await fail("loki_labels", { label: "namspace" })).toContain("Did you mean namespace?");
});

test("an empty Loki leaves `data` out", async () => {
  const { ask } = await startLoki({ streams: [] });
  expect(await ask("loki_labels")).toBe("No labels in the last 1d.");
});
