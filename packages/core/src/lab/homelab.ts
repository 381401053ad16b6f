import { Pages } from "../answer/pages.js";
import { type InputSchema, inputSchemaOf } from "../input/schema.js";
import type { Prompt, Resource } from "../plugin/plugin.js";
import { withDeadline } from "../scope.js";
import { corePrompts, instructionsFor } from "../tools/guidance.js";
import { addressBookOf } from "./address-book.js";
import type { CallOptions, Entry, Reply } from "./call.js";
import { buildCatalogue } from "./catalogue.js";
import { discoverListed } from "./discovered.js";
import { gather } from "./fan-out.js";
import { checkSettings } from "./instance.js";
import type { Lab, Rights } from "./lab.js";
import { listen } from "./listen.js";
import { type LabOptions, openLab } from "./open.js";
import { asCall, runPipeline } from "./pipeline.js";
import { viewOf } from "./view.js";

export interface ToolListing {
  name: string;
  description: string;
  inputSchema: InputSchema;
  annotations: { readOnlyHint: boolean; destructiveHint?: boolean };
}

export interface ReadableResource extends Omit<Resource<unknown>, "read"> {
  read(options?: CallOptions): Promise<Reply>;
}

/** A set of plugins with their settings, ready to be called from code or served. */
export class Homelab {
  readonly catalogue: ReadonlyMap<string, Entry>;
  readonly instructions: string;
  readonly prompts: Prompt[];
  private listing?: Promise<ToolListing[]>;

  constructor(
    readonly lab: Lab,
    private readonly stop: AbortController,
  ) {
    this.catalogue = buildCatalogue(lab);
    this.instructions = instructionsFor(lab, this.catalogue);
    this.prompts = [...corePrompts(lab), ...new Set(lab.instances.flatMap(({ plugin }) => plugin.prompts ?? []))];
  }

  /** Runs any tool of the catalogue. A failure is a reply with `isError`, never an exception. */
  call(tool: string, args?: unknown, options: CallOptions = {}): Promise<Reply> {
    return runPipeline(this.lab, this.catalogue, tool, args, options);
  }

  /** The tool list that clients get. It is made once, and never changes. */
  listTools(): Promise<ToolListing[]> {
    const fixed = [...this.catalogue.values()].filter((entry) => entry.isListed);
    return (this.listing ??= discoverListed(this.lab).then((late) => [...fixed, ...late].map(listingOf)));
  }

  /** The fixed prompts, and those that plugins have right now. */
  async listPrompts(): Promise<Prompt[]> {
    const { lab } = this;
    const { results } = await gather(
      lab.instances.filter(({ plugin }) => plugin.discoverPrompts),
      lab.settings.timeout * 1000,
      async (context, { plugin }) => (await plugin.discoverPrompts?.({ ...context, lab: viewOf(lab) })) ?? [],
    );
    return [...this.prompts, ...results.flatMap(({ value }) => value)];
  }

  /** This homelab for a caller with fewer rights. It shares the connections, and ends when this one closes. */
  restrictedTo(rights: Rights): Homelab {
    const plugins = this.lab.plugins.filter(({ id }) => rights.systems?.includes(id) ?? true);
    const lab = {
      ...this.lab,
      rights,
      whole: this.lab.whole ?? this.lab,
      plugins,
      instances: this.lab.instances.filter(({ plugin }) => plugins.includes(plugin)),
    };
    return new Homelab({ ...lab, pages: new Pages(addressBookOf(lab)) }, new AbortController());
  }

  /** Lets running changes finish, then closes every connection. */
  async close(): Promise<void> {
    await Promise.allSettled(this.lab.running);
    this.stop.abort();
  }

  get resources(): ReadableResource[] {
    const { lab, catalogue } = this;
    const overview: ReadableResource = {
      uri: "homelab://overview",
      name: "overview",
      description: "What is broken now, and why.",
      read: (options) => this.call(`${lab.prefix}_overview`, {}, options),
    };
    const fromPlugins = lab.instances.flatMap((instance) => {
      const { plugin, settings, name } = instance;
      return (settings.values ? (plugin.resources?.(settings.values) ?? []) : []).map((resource): ReadableResource => {
        const uri = name ? `${resource.uri}?instance=${encodeURIComponent(name)}` : resource.uri;
        const read = async (): ReturnType<typeof resource.read> => resource.read(await instance.context());
        return {
          ...resource,
          uri,
          read: (options = {}) =>
            asCall(lab, catalogue, uri, options, () => withDeadline(instance.label, lab.settings.timeout * 1000, read)),
        };
      });
    });
    return [overview, ...fromPlugins];
  }
}

function listingOf({ name, description, schema, effect }: Entry): ToolListing {
  return {
    name,
    description: effect === "plan" ? `${description} Only plans; nothing changes until it is confirmed.` : description,
    inputSchema: inputSchemaOf(schema),
    annotations: effect === "confirm" ? { readOnlyHint: false, destructiveHint: true } : { readOnlyHint: true },
  };
}

/** The one function behind a standalone server, the aggregator and a server of your own. */
export async function createHomelab(options: LabOptions): Promise<Homelab> {
  const homelab = await createUnchecked(options);
  checkSettings(homelab.lab.instances);
  return homelab;
}

/** The same, for a client that waits for the tool list. Checking every system's settings can come after that. */
export async function createUnchecked(options: LabOptions): Promise<Homelab> {
  const stop = new AbortController();
  try {
    const homelab = new Homelab(await openLab(options, stop.signal), stop);
    listen(homelab.lab);
    return homelab;
  } catch (error) {
    stop.abort();
    throw error;
  }
}
