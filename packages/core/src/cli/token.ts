import * as z from "zod";
import { TokenStore } from "../access/tokens.js";
import { ago } from "../answer/format.js";
import { LabError } from "../errors.js";
import { coerceArguments, validateArguments } from "../input/arguments.js";
import { notFound } from "../input/names.js";
import type { Homelab } from "../lab/homelab.js";
import type { Rights } from "../lab/lab.js";
import { argumentsIn, type Invocation, print } from "./command.js";

const rightsSchema = z.object({ systems: z.array(z.string()).optional(), writes: z.array(z.string()).default([]) });

export function token({ homelab, words: [verb = "list", name, ...pairs] }: Invocation): number {
  const store = new TokenStore(homelab.lab.settings.stateDir, homelab.lab.log);
  const tokens = store.list();
  if (verb === "list") {
    const lines = tokens.map(
      ({ name: own, systems = ["all"], writes, createdAt }) =>
        `${own}: reads ${systems.join(", ")}; changes ${writes.join(", ") || "nothing"}; made ${ago(createdAt)}`,
    );
    print(lines.join("\n") || "No named tokens.");
    return 0;
  }
  if (!name || !["add", "rotate", "remove"].includes(verb) || (verb !== "add" && pairs.length > 0)) {
    throw new LabError(
      "input",
      "Write token list, token add NAME [systems=a,b] [writes=a,b], token rotate NAME or token remove NAME.",
    );
  }
  const existing = tokens.find((stored) => stored.name === name);
  if (verb === "add" && existing)
    throw new LabError("input", `There is a token named ${name}`, { fix: "Rotate or remove it." });
  if (verb !== "add" && !existing)
    throw notFound(
      "token",
      name,
      tokens.map((stored) => stored.name),
    );
  if (verb === "remove") {
    store.remove(name);
    print(`Removed ${name}.`);
  } else {
    print(store.issue(name, existing ?? rightsIn(pairs, homelab)));
    process.stderr.write("Copy it now: only its hash is kept.\n");
  }
  return 0;
}

function rightsIn(pairs: string[], { lab, catalogue }: Homelab): Rights {
  const given = coerceArguments("token add", rightsSchema, argumentsIn(pairs));
  const rights = validateArguments("token add", rightsSchema, given) as z.output<typeof rightsSchema>;
  const systems = lab.plugins.map(({ id }) => id);
  const writable = ["all", ...systems, ...catalogue.keys()];
  for (const system of rights.systems ?? []) if (!systems.includes(system)) throw notFound("system", system, systems);
  for (const write of rights.writes) if (!writable.includes(write)) throw notFound("system or tool", write, writable);
  return rights;
}
