import { type Answer, clip, count, findAll, list, type Row, toolsFor } from "@homelab/mcp-core";
import * as z from "zod";
import { folderArgument, fromEach, gather, type Terraform } from "../client.js";
import type { Folder } from "../folder.js";
import { attributeLines, withSensitiveFolded } from "../model/describe.js";
import { managedBy } from "../model/managed.js";
import { Secrets } from "../model/secrets.js";
import type { Resource } from "../model/state.js";

const { readTool } = toolsFor<Terraform>();

interface Entry extends Resource {
  folder: Folder;
  /** Its attributes without their secrets. Most resources of a large state are only counted, and never need them. */
  shown(): unknown;
}

export const state = readTool({
  name: "terraform_state",
  description: "The resources that Terraform manages, or one's attributes.",
  keywords: "opentofu tofu list show owns managed declared infrastructure as code",
  input: {
    folder: folderArgument,
    name: z.string().optional().describe("Address, type, or the name of what it manages"),
  },
  timeout: 60,
  async run({ folder, name }, { client }) {
    const folders = client.choose(folder);
    const { results, gaps } = await gather(folders, entriesIn);
    const all = results.flat();
    const where =
      results.length < folders.length ? "the folders that answered" : folders.map((each) => each.name).join(", ");
    const hits = name ? findAll(name, all, { what: `resource in ${where}`, names: namesOf }) : all;
    const answer =
      name && hits.length === 1
        ? describe(hits[0] as Entry)
        : list(`resources in ${where}`, hits, (entry) => toRow(entry, folders.length > 1), {
            isProblem: ({ tainted }) => Boolean(tainted),
            group: { by: "type", of: ({ type }) => type },
          });
    return { ...answer, sections: [{ title: "Not checked", lines: gaps }, ...(answer.sections ?? [])] };
  },
});

export const outputs = readTool({
  name: "terraform_outputs",
  description: "Output values; sensitive ones stay hidden.",
  keywords: "opentofu tofu results addresses",
  input: { folder: folderArgument },
  timeout: 60,
  run: ({ folder }, { client }) => fromEach(client.choose(folder), outputsOf),
});

async function outputsOf(folder: Folder): Promise<Answer> {
  const current = await folder.state();
  const secrets = Secrets.inState(current);
  const lines = Object.entries(current.outputs).flatMap(([name, { value, sensitive }]) => {
    const marks = { [name]: sensitive };
    const folded = withSensitiveFolded({ [name]: value }, marks);
    const own = attributeLines(folded, secrets.hide(folded, marks));
    return own.length > 0 ? own : `${name} is empty`;
  });
  return {
    summary: `${folder.name} has ${count(Object.keys(current.outputs).length, "output")}.`,
    sections: [{ lines }],
  };
}

async function entriesIn(folder: Folder): Promise<Entry[]> {
  const current = await folder.state();
  const secrets = Secrets.inState(current);
  return current.resources.map((resource) => {
    let hidden: unknown;
    return { ...resource, folder, shown: () => (hidden ??= secrets.hide(resource.values, resource.sensitive_values)) };
  });
}

function namesOf({ address, type, shown }: Entry): (string | undefined)[] {
  const managed = managedBy(type, shown());
  const ownName = address.slice(address.lastIndexOf(`${type}.`) + type.length + 1);
  return [address, type, ownName, managed?.name, managed?.ref.split("/").at(-1)];
}

function toRow({ address, type, shown, tainted, folder }: Entry, withFolder: boolean): Row {
  return {
    address: clip(address),
    is: managedBy(type, shown())?.label,
    state: tainted ? "tainted" : undefined,
    folder: withFolder ? folder.name : undefined,
  };
}

function describe({ address, folder, tainted, values, sensitive_values, shown }: Entry): Answer {
  return {
    summary: `${clip(address)} in ${folder.name}${tainted ? ", tainted" : ""}:`,
    sections: [{ lines: attributeLines(withSensitiveFolded(values, sensitive_values), shown()) }],
  };
}
