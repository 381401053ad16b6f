import { isIP } from "node:net";
import {
  type Cached,
  cached,
  type ConnectContext,
  type Http,
  type HttpRequest,
  isLabError,
  splitLines,
  toolsFor,
  urlPath,
  waitUntil,
} from "@homelab/mcp-core";
import * as z from "zod";
import type {
  ContainerSummary,
  Details,
  DiskUsage,
  Image,
  ImageSummary,
  Info,
  Network,
  Version,
  Volume,
} from "./api.js";
import { resolveEndpoint } from "./connection/endpoint.js";
import { ownContainerIds, ownContainers } from "./connection/self.js";
import { openTransport, withAdvice } from "./connection/transport.js";
import { type Container, shortId, toContainer } from "./container.js";
import { Memory, type Moment } from "./diagnosis/memory.js";
import { maskOwnSecrets } from "./secrets.js";
import type { Settings } from "./settings.js";

/** Later versions reshape the answer of /system/df. */
const NEWEST_KNOWN_MINOR = 51;
/** An engine can be upgraded under a running server. */
const ENGINE_FACTS_LAST = 60_000;

const versionSchema = z.object({
  Version: z.string(),
  ApiVersion: z.string().regex(/^1\.\d+$/),
  MinAPIVersion: z.string().optional(),
  Components: z.array(z.object({ Name: z.string() })).optional(),
});

export interface Machine extends Info {
  /** Milliseconds by which the engine's clock is ahead of ours. */
  clockOffset: number;
}

export class DockerClient {
  readonly label: string;
  /** The address and the name by which the engine's machine is reached, where they are known. */
  readonly address?: string;
  readonly remoteName?: string;
  readonly version: Cached<Version>;
  readonly machine: Cached<Machine>;
  readonly memory: Memory = new Memory();
  private readonly http: Http;
  private readonly ownIds: string[];

  constructor(
    settings: Settings,
    readonly context: ConnectContext,
  ) {
    const { url, agent, label, remoteHost = "" } = openTransport(resolveEndpoint(settings, context.env), context.env);
    this.label = label;
    this.address = settings.address ?? (isIP(remoteHost) ? remoteHost : undefined);
    this.remoteName = remoteHost && !isIP(remoteHost) ? remoteHost : undefined;
    this.http = context.http({ url, agent, name: `Docker at ${label}` });
    this.ownIds = ownContainerIds(context.env);
    this.version = cached(context.closing, ENGINE_FACTS_LAST, () =>
      this.http.json("/version", { schema: versionSchema }).catch((error: unknown) => {
        throw withAdvice(error);
      }),
    );
    this.machine = cached(context.closing, ENGINE_FACTS_LAST, async () => {
      await this.version();
      const askedAt = Date.now();
      const info = await this.json<Info>("/info");
      // The engine read its clock at some time during the request. The least difference that explains it is taken,
      // or one slow answer would make every read of events wait that long.
      const engineTime = Date.parse(info.SystemTime);
      const ourTime = Math.min(Math.max(engineTime, askedAt), Date.now());
      return { ...info, clockOffset: engineTime - ourTime || 0 };
    });
  }

  async json<T>(path: string, request?: Omit<HttpRequest, "accept">): Promise<T> {
    return this.http.json<T>(await this.versioned(path), request);
  }

  async stream(path: string, request?: HttpRequest): Promise<AsyncIterable<Buffer>> {
    return (await this.http.stream(await this.versioned(path), request)).body;
  }

  /** A stream of one JSON document a line. */
  async *documents<T>(path: string, request?: HttpRequest): AsyncGenerator<T> {
    for await (const lines of splitLines(await this.stream(path, request), Infinity)) {
      for (const line of lines) if (line.trim()) yield JSON.parse(line);
    }
  }

  /** A change whose answer has no body. 304 means that it was already so. */
  async send(method: "POST" | "DELETE", path: string, request?: HttpRequest): Promise<void> {
    try {
      await this.http.text(await this.versioned(path), { ...request, method, accept: [304] });
    } finally {
      // A start that is refused changes the container too.
      this.memory.forgetMoment();
    }
  }

  async containers(): Promise<Container[]> {
    const summaries = await this.json<ContainerSummary[] | null>("/containers/json", { query: { all: true } });
    const all = (summaries ?? []).map(toContainer).sort((a, b) => a.name.localeCompare(b.name));
    for (const container of ownContainers(this.ownIds, all)) container.isSelf = true;
    return all;
  }

  /** From here on, the container's own secrets are masked in this call's answer. */
  async inspect(id: string): Promise<Details> {
    const details = await this.json<Details>(urlPath`/containers/${id}/json`);
    maskOwnSecrets(details.Config);
    return details;
  }

  /** Shared with the other calls of that moment, and undefined if the container has gone. It masks no secrets. */
  inspectAt(moment: Moment, id: string): Promise<Details | undefined> {
    return moment.read(id, () => this.json<Details>(urlPath`/containers/${id}/json`).catch(ignoreMissing));
  }

  image(reference: string): Promise<Image> {
    return this.json(urlPath`/images/${reference}/json`);
  }

  async volumes(): Promise<Volume[]> {
    return (await this.json<{ Volumes: Volume[] | null }>("/volumes")).Volumes ?? [];
  }

  networks(): Promise<Network[]> {
    return this.json("/networks");
  }

  images(): Promise<ImageSummary[]> {
    return this.json("/images/json");
  }

  /** Engines before 23 measure for one caller at a time, and refuse the others. The call's deadline ends the wait. */
  private async measure(type?: string): Promise<DiskUsage> {
    const unlessBusy = (error: unknown): undefined => {
      if (!isLabError(error) || !error.message.includes("disk usage operation is already running")) throw error;
    };
    const attempt = (): Promise<DiskUsage | undefined> =>
      this.json<DiskUsage>("/system/df", { query: { type } }).catch(unlessBusy);
    return (await waitUntil(attempt, Boolean, Infinity)).value ?? {};
  }

  /** Engines before API 1.42 ignore `type` and measure everything. */
  async diskUsage(type?: "container" | "image" | "volume" | "build-cache"): Promise<DiskUsage> {
    const [usage, images, volumes] = await Promise.all([this.measure(type), this.images(), this.volumes()]);
    // Only the sizes are taken from it: Podman's has tags without their repositories.
    const shared = new Map(usage.Images?.map(({ Id, SharedSize }) => [shortId(Id), SharedSize]));
    const sizes = new Map(usage.Volumes?.map(({ Name, UsageData }) => [Name, UsageData]));
    return {
      ...usage,
      Images: images.map((image) => ({ ...image, SharedSize: shared.get(shortId(image.Id)) })),
      Volumes: volumes.map((volume) => ({ ...volume, UsageData: sizes.get(volume.Name) })),
    };
  }

  async isPodman(): Promise<boolean> {
    return (await this.version()).Components?.some(({ Name }) => Name.includes("Podman")) ?? false;
  }

  private async versioned(path: string): Promise<string> {
    const { ApiVersion, MinAPIVersion } = await this.version();
    const minorOf = (version = ""): number => Number(version.split(".")[1]) || 0;
    return `/v1.${Math.max(minorOf(MinAPIVersion), Math.min(minorOf(ApiVersion), NEWEST_KNOWN_MINOR))}${path}`;
  }
}

/** For `catch`: something that was listed a moment ago can be gone. */
export function ignoreMissing(error: unknown): undefined {
  if (!isLabError(error, "not-found")) throw error;
}

type DockerTools = ReturnType<typeof toolsFor<DockerClient>>;
export const { readTool, changeTool }: DockerTools = toolsFor();
