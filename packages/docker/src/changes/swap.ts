import { callOf, explain, isLabError, LabError, type Outcome, progress, urlPath } from "@homelab/mcp-core";
import type { Details, RestartPolicy } from "../api.js";
import { type DockerClient, ignoreMissing } from "../client.js";
import { type Container, isUp, keptName } from "../container.js";
import { explainStartError } from "../diagnosis/start-error.js";
import { networkGuests } from "../relations.js";
import { blueprintOf, type Successor } from "./blueprint.js";
import { order } from "./power.js";
import { joinReports, settle } from "./settle.js";

export interface Inspected extends Container {
  details: Details;
}

/** A container that is to be replaced, and those in its network, which are bound to it by its id. */
export interface Replaced {
  main: Inspected;
  guests: Inspected[];
}

const NEVER: RestartPolicy = { Name: "no" };

export async function inspectReplaced(client: DockerClient, container: Container, all: Container[]): Promise<Replaced> {
  if (await client.isPodman()) {
    const fix = "Use `podman auto-update`, or the unit or file that created it.";
    throw new LabError("refused", "Podman's Docker API does not describe a container fully enough to recreate it", {
      fix,
    });
  }
  const inspect = async (member: Container): Promise<Inspected> => {
    const details = await client.inspect(member.id);
    if (member.keptFor)
      throw new LabError("refused", `${member.name} is only kept as the way back for ${member.keptFor}.`);
    if (member.labels["com.docker.swarm.task.id"]) throw new LabError("refused", `${member.name} is managed by Swarm.`);
    if (details.HostConfig.AutoRemove) {
      throw new LabError(
        "refused",
        `${member.name} was run with --rm: stopping it would delete it and its anonymous volumes.`,
      );
    }
    return { ...member, details };
  };
  const [main, guests] = await Promise.all([
    inspect(container),
    Promise.all(networkGuests(container, all).map(inspect)),
  ]);
  return { main, guests };
}

export function fingerprintOf({ main, guests }: Replaced): unknown {
  return [main, ...guests].map((member) => [member.id, isUp(member)]);
}

/** Replaces a container step by step, and takes every step back if one is refused. */
export class Swap {
  private readonly stepsBack: (() => Promise<unknown>)[] = [];

  constructor(
    private readonly client: DockerClient,
    private readonly replaced: Replaced,
    private readonly startsMain = isUp(replaced.main),
  ) {}

  /** `bringIn` puts a container under the name that has come free, and gives its id. */
  async run(bringIn: () => Promise<string>, done: string, undo: string): Promise<Outcome> {
    const { main, guests } = this.replaced;
    const started: { id: string; name: string }[] = [];
    try {
      for (const member of [...guests, main]) await this.setAside(member);
      const id = await bringIn();
      const successors = [{ ...main, id }];
      for (const guest of guests) successors.push({ ...guest, id: await this.recreateGuest(guest, id) });
      for (const successor of successors.filter((member) => (member.id === id ? this.startsMain : isUp(member)))) {
        progress(`starting ${successor.name}`);
        this.stepsBack.push(() => order(this.client, successor.id, "stop"));
        await order(this.client, successor.id, "start");
        started.push(successor);
      }
    } catch (error) {
      throw await this.takeBack(error);
    }
    // Once it has run, it may have migrated the data: going back is then for a person to decide.
    const results = await Promise.all(started.map((successor) => settle(this.client, successor)));
    const { summary, failed } = joinReports(
      this.startsMain ? results : [{ report: `${main.name} is stopped, as it was` }, ...results],
    );
    const next = failed ? [callOf("docker_logs", { name: main.name })] : undefined;
    return {
      summary: `${done} ${summary} The replaced container is kept as ${keptName(main.name, main.id)}.`,
      failed,
      undo,
      next,
    };
  }

  async create(old: Inspected, successor: Successor): Promise<string> {
    progress(`creating ${old.name}`);
    const stopped = await this.client.inspect(old.id);
    const HostConfig = { ...stopped.HostConfig, RestartPolicy: old.details.HostConfig.RestartPolicy };
    const { body, otherNetworks } = blueprintOf({ ...stopped, HostConfig }, successor);
    const request = { method: "POST", query: { name: old.name }, json: body } as const;
    const { Id } = await this.client.json<{ Id: string }>("/containers/create", request);
    this.stepsBack.push(() => this.client.send("DELETE", urlPath`/containers/${Id}`));
    for (const [network, EndpointConfig] of otherNetworks) {
      await this.client.send("POST", urlPath`/networks/${network}/connect`, {
        json: { Container: Id, EndpointConfig },
      });
    }
    return Id;
  }

  async restore(kept: Container): Promise<string> {
    const { name, details } = this.replaced.main;
    await this.rename(kept.id, kept.name, name);
    await this.setPolicy(kept.id, NEVER, details.HostConfig.RestartPolicy ?? NEVER);
    return kept.id;
  }

  private async setAside(member: Inspected): Promise<void> {
    const { id, name, details } = member;
    if (isUp(member)) {
      progress(`stopping ${name}`);
      this.stepsBack.push(() => order(this.client, id, "start"));
      await order(this.client, id, "stop");
    }
    // With "always", the engine would start it beside its successor at the next boot.
    await this.setPolicy(id, details.HostConfig.RestartPolicy ?? NEVER, NEVER);
    await this.rename(id, name, keptName(name, id));
  }

  /** From the very image that it runs, even if its tag has moved on. */
  private async recreateGuest(guest: Inspected, ownerId: string): Promise<string> {
    const { Image: imageId, Config } = guest.details;
    const tag = Config.Image ?? imageId;
    const [running, tagged] = await Promise.all([
      this.client.image(imageId),
      this.client.image(tag).catch(ignoreMissing),
    ]);
    const image = tagged?.Id === imageId ? tag : imageId;
    return this.create(guest, {
      image,
      imageId,
      oldDefaults: running.Config ?? {},
      networkMode: `container:${ownerId}`,
    });
  }

  private async rename(id: string, from: string, to: string): Promise<void> {
    const callIt = (name: string): Promise<void> =>
      this.client.send("POST", urlPath`/containers/${id}/rename`, { query: { name } });
    await callIt(to);
    this.stepsBack.push(() => callIt(from));
  }

  private async setPolicy(id: string, from: RestartPolicy, to: RestartPolicy): Promise<void> {
    const set = (RestartPolicy: RestartPolicy): Promise<void> =>
      this.client.send("POST", urlPath`/containers/${id}/update`, { json: { RestartPolicy } });
    await set(to);
    this.stepsBack.push(() => set(from));
  }

  private async takeBack(error: unknown): Promise<LabError> {
    const { name } = this.replaced.main;
    progress(`putting ${name} back`);
    const troubles: string[] = [];
    for (const step of this.stepsBack.toReversed())
      await step().catch((trouble: unknown) => troubles.push(explain(trouble)));
    const reason = isLabError(error) && error.reason ? explainStartError(error.reason, []) : explain(error);
    if (troubles.length > 0) {
      return new LabError(
        "unreachable",
        `The replacement failed: ${reason}. Putting ${name} back failed too: ${troubles[0]}`,
      );
    }
    return new LabError("refused", `The replacement failed: ${reason}. The previous ${name} was put back.`);
  }
}
