import { ago, bytes, callOf, clip, hideSecrets, MASK, number, type Row } from "@homelab/mcp-core";
import type { Details, Mount } from "../api.js";
import { readTool } from "../client.js";
import { type Container, namesOf, publishedPorts, shortId, shownImage, showPorts, traefikUrls } from "../container.js";
import { examineOne } from "../diagnosis/examine.js";
import { containerName, findContainer } from "../find.js";
import { volumeName } from "../objects.js";
import { composeDependencies, networkGuests, networkOwner } from "../relations.js";
import { commandOf, envOf, ownLabelsOf, shownValue } from "../secrets.js";
import { describeState } from "../status.js";

export const inspect = readTool({
  name: "docker_inspect",
  description: "One container: state and fault, image, command, ports, mounts, networks, limits and environment.",
  keywords: "describe details config env variables volumes ip address healthcheck labels version healthy",
  input: { name: containerName },
  async run({ name }, { client }) {
    const all = await client.containers();
    const container = findContainer(name, all);
    const { fault, details = await client.inspect(container.id) } = await examineOne(client, container, all);
    const { Config } = details;
    return {
      summary: `${container.name}: ${fault?.problem ?? describeState(details)}`,
      sections: [
        {
          facts: {
            ...identityFacts(container, details),
            ...networkFacts(container, details, all),
            ...runFacts(details),
          },
        },
        { title: "Mounts", lines: container.mounts.map(showMount).sort() },
        { title: "Environment", lines: showPairs(envOf(Config).filter(([variable]) => variable !== "PATH")) },
        {
          title: "Labels",
          lines: showPairs(ownLabelsOf(Config).filter(([label]) => !/^traefik\..*\.rule$/.test(label))),
        },
      ],
      next: fault && [callOf("docker_logs", { name: container.name })],
    };
  },
});

function identityFacts({ id, labels, project, service, created }: Container, { Config, Image }: Details): Row {
  return {
    id: `${shortId(id)}, created ${ago(created)}`,
    image: `${shownImage(Config.Image ?? "")} (${shortId(Image)})`,
    version: labels["org.opencontainers.image.version"],
    compose:
      project &&
      [`${project}/${service}`, labels["com.docker.compose.project.config_files"]].filter(Boolean).join(" in "),
  };
}

function networkFacts(container: Container, details: Details, all: Container[]): Row {
  const owner = networkOwner(container, all);
  const networks = Object.entries(container.networks).map(([name, { IPAddress }]) =>
    `${name} ${IPAddress ?? ""}`.trim(),
  );
  return {
    ports: showPorts(publishedPorts(container, details)).join(", "),
    urls: traefikUrls(container.labels).join(", "),
    networks: owner ? `that of ${owner.name}` : networks.join(", "),
    "network shared with": namesOf(networkGuests(container, all)).join(", "),
    "depends on": composeDependencies(container, all)
      .map((dependency) => dependency.container.name)
      .join(", "),
  };
}

function runFacts({ Config, HostConfig, RestartCount }: Details): Row {
  const [kind, ...check] = Config.Healthcheck?.Test ?? [];
  const limits = [
    HostConfig.Memory && `memory ${bytes(HostConfig.Memory)}`,
    HostConfig.NanoCpus && `${number(HostConfig.NanoCpus / 1e9)} CPUs`,
  ];
  return {
    command: showCommand(commandOf(Config)),
    user: Config.User,
    "health check": kind === "NONE" ? undefined : showCommand(check),
    "restart policy": HostConfig.RestartPolicy?.Name || "no",
    restarts: RestartCount || undefined,
    limits: limits.filter(Boolean).join(", "),
    privileges: HostConfig.Privileged ? "all (privileged)" : HostConfig.CapAdd?.join(", "),
    devices: HostConfig.Devices?.map(({ PathOnHost }) => PathOnHost).join(", "),
  };
}

function showCommand(command: string[]): string {
  return clip(hideSecrets(command).join(" "), 400);
}

function showMount({ Type, Name, Source, Destination, RW }: Mount): string {
  const source = Type === "volume" ? `volume ${volumeName(Name ?? "")}` : Source || Type;
  return `${Destination} from ${source}${RW ? "" : ", read-only"}`;
}

function showPairs(pairs: [string, string][]): string[] {
  const shown = pairs.map((pair) => ({ name: pair[0], value: shownValue(pair) }));
  const hidden = shown.filter(({ value }) => value === MASK).map(({ name }) => name);
  return [
    ...shown.filter(({ value }) => value !== MASK).map(({ name, value }) => `${name}=${value}`),
    ...(hidden.length > 0 ? [`Values hidden: ${hidden.join(", ")}`] : []),
  ];
}
