import * as z from "zod";
import { isRecord } from "../collections.js";
import { explain, LabError } from "../errors.js";
import { shapeOf } from "../input/schema.js";
import { type Environment, type Plugin, prefixOf } from "../plugin/plugin.js";
import type { SettingsFile } from "./file.js";
import { isSetInEnv, readValues, type Variable, variablesOf } from "./values.js";

interface Checked {
  values?: Record<string, unknown>;
  protected: string[];
  mistake?: string;
}

/** One instance's settings, or why they cannot be used. They are checked on first use: the tool list needs none. */
export class InstanceSettings implements Checked {
  private checked?: Checked;

  constructor(
    /** Absent unless the settings name their instances. */
    readonly name: string | undefined,
    private readonly read: () => Record<string, unknown>,
  ) {}

  get values(): Checked["values"] {
    return this.check().values;
  }

  get protected(): string[] {
    return this.check().protected;
  }

  get mistake(): string | undefined {
    return this.check().mistake;
  }

  /** Also fetches the secrets that they name, and has them masked. */
  check(): Checked {
    if (this.checked) return this.checked;
    try {
      const { protected: guarded, ...values } = this.read();
      return (this.checked = { values, protected: guarded as string[] });
    } catch (error) {
      return (this.checked = { protected: [], mistake: explain(error) });
    }
  }
}

export interface SettingsSources {
  env: Environment;
  file: SettingsFile;
  isStandalone: boolean;
  onSecret(value: string): void;
}

/** A plugin's settings with the keys that every system has. */
export function instanceSchemaOf(plugin: Plugin): z.ZodObject {
  const guarded = z
    .array(z.string())
    .default(plugin.protected ?? [])
    .describe("Globs of names that no change may touch");
  return plugin.settings.safeExtend({ protected: guarded });
}

/** The instances of one system: none if it is off. A mistake in one stops no other. */
export function readInstances(plugin: Plugin, sources: SettingsSources): InstanceSettings[] {
  const { env, file, isStandalone } = sources;
  const systems = isRecord(file.data.systems) ? file.data.systems : {};
  const section = systems[plugin.id];
  if (isTurnedOff(section)) return [];
  const path = ["systems", plugin.id];

  const read = (name: string | undefined, values: () => Record<string, unknown>): InstanceSettings => {
    // The environment is for the one unnamed instance: its token must not reach every named host.
    const origin = name
      ? { ...sources, path: [...path, "instances", name] }
      : { ...sources, path, envPrefix: prefixOf(plugin) };
    return new InstanceSettings(name, () => readValues(instanceSchemaOf(plugin), values(), origin));
  };
  const mapAt = (value: unknown, place: string[]): Record<string, unknown> => {
    if (value == null || isRecord(value) || /^(?:on|true|yes|)$/i.test(String(value)))
      return isRecord(value) ? value : {};
    throw new LabError(
      "settings",
      `${file.locate(place) ?? "The settings"}: ${place.join(".")} must hold keys and values, or be off`,
    );
  };

  if (isRecord(section) && isRecord(section.instances)) {
    const { instances, ...common } = section;
    return Object.entries(instances).map(([name, own]) =>
      read(name, () => ({ ...common, ...mapAt(own, [...path, "instances", name]) })),
    );
  }
  const detected = plugin.detect?.(env, { isStandalone });
  const isOn = plugin.id in systems || detected || isSetInEnv(plugin.settings, prefixOf(plugin), env);
  return isOn ? [read(undefined, () => ({ ...detected, ...mapAt(section, path) }))] : [];
}

/** The variables that turn a system on: the required ones, or else the first. */
export function switchesOf(plugin: Plugin): Variable[] {
  const shape = shapeOf(plugin.settings);
  const all = variablesOf(shape, prefixOf(plugin));
  const required = all.filter(({ path }) => shape.required?.includes(path.join(".")));
  return required.length > 0 ? required : all.slice(0, 1);
}

export function isTurnedOff(section: unknown): boolean {
  return /^(?:off|false|no)$/i.test(String(section));
}

export function notConfigured(plugin: Plugin): LabError {
  const variables = switchesOf(plugin)
    .map(({ name }) => name)
    .join(" and ");
  return new LabError("settings", `${plugin.title} is not configured`, {
    fix: `Set ${variables && `${variables}, or `}systems.${plugin.id} in the settings file, and restart the server.`,
  });
}
