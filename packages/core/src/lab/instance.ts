import { LabError } from "../errors.js";
import type { ConnectContext, Plugin } from "../plugin/plugin.js";
import type { ToolContext } from "../plugin/tool.js";
import { cached } from "../cached.js";
import { inBackground } from "../scope.js";
import type { InstanceSettings } from "../settings/systems.js";

/** One configured system, such as one cluster of several. It connects on first use. */
export class Instance {
  readonly name?: string;
  /** "k8s", or "k8s prod". */
  readonly label: string;
  private readonly client: () => Promise<unknown>;

  constructor(
    readonly plugin: Plugin,
    readonly settings: InstanceSettings,
    lent: ConnectContext,
  ) {
    this.name = settings.name;
    this.label = labelOfInstance(plugin, settings);
    const connect = cached(lent.closing, Infinity, async () => {
      if (!settings.values) throw new LabError("settings", `${this.label} is misconfigured: ${settings.mistake}`);
      return plugin.connect(settings.values, lent);
    });
    // Apart from any call, so that one that ends early leads to no second client.
    this.client = () => inBackground(lent.closing, connect);
  }

  async context(): Promise<ToolContext<unknown>> {
    return { client: await this.client() };
  }

  /** Where it points, if its plugin says: "context prod". */
  async where(): Promise<string | undefined> {
    return this.plugin.where?.(await this.client());
  }
}

export function checkSettings(instances: Instance[]): void {
  for (const { settings } of instances) settings.check();
}

export function labelOfInstance({ id }: Plugin, { name }: InstanceSettings): string {
  return name ? `${id} ${name}` : id;
}
