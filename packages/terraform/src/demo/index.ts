import { readFile, writeFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import type { Demo } from "@homelab/mcp-core";
import type * as z from "zod";
import type { settings } from "../settings.js";
import { demoWorld, type Resources, type World } from "./world.js";

interface DemoChange {
  address: string;
  mode: "managed";
  type?: string;
  change: { actions: string[] } & Record<string, unknown>;
}

export function startDemo(world = demoWorld()): Required<Demo<z.input<typeof settings>>> {
  return {
    settings: { folders: ["/srv/terraform/cluster"] },
    async run(_, args, { onLines } = {}) {
      const lines = (await printed(world, args)).map((each) => JSON.stringify(each));
      onLines?.(lines);
      return { exitCode: 0, stdout: onLines ? "" : lines.join("\n"), stderr: "", isCut: false };
    },
  };
}

/** A saved plan is a real file, which holds the world as it was and so all that `show` and `apply` need. */
async function printed(world: World, args: string[]): Promise<object[]> {
  const last = args.at(-1) ?? "";
  const saved = async (): Promise<World> => JSON.parse(await readFile(last, "utf8"));
  switch (args[0]) {
    case "state":
      return [{ lineage: "demo", serial: world.serial }];
    case "plan": {
      const declared = args.includes("-refresh-only") ? world.real : world.declared;
      await writeFile(last.replace("-out=", ""), JSON.stringify({ ...world, declared }));
      return [];
    }
    case "show":
      return [last.startsWith("-") ? showState(world) : showPlan(await saved())];
    case "apply": {
      const { real, declared } = await saved();
      Object.assign(world, { state: declared, real: structuredClone(declared), serial: world.serial + 1 });
      return changes(real, declared).map(({ address, change }) => ({
        type: "apply_complete",
        hook: { resource: { addr: address }, action: change.actions[0] },
      }));
    }
    default:
      throw new Error(`The demo has no answer for terraform ${args.join(" ")}`);
  }
}

function showState({ state, outputs }: World): object {
  const resources = Object.entries(state).map(([address, resource]) => ({ address, mode: "managed", ...resource }));
  return { values: { outputs, root_module: { resources } } };
}

function showPlan(world: World): object {
  return {
    prior_state: showState(world),
    resource_drift: changes(world.state, world.real),
    resource_changes: changes(world.real, world.declared),
  };
}

function changes(from: Resources, to: Resources): DemoChange[] {
  const differing = Object.keys({ ...from, ...to }).filter((address) => !isDeepStrictEqual(from[address], to[address]));
  return differing.map((address) => {
    const [before, after] = [from[address], to[address]];
    const ifKept = before ? "update" : "create";
    return {
      address,
      mode: "managed",
      type: (before ?? after)?.type,
      change: {
        actions: [after ? ifKept : "delete"],
        before: before?.values,
        after: after?.values,
        before_sensitive: before?.sensitive_values,
        after_sensitive: after?.sensitive_values,
      },
    };
  });
}
