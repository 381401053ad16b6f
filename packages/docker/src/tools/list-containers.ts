import { list, some } from "@homelab/mcp-core";
import * as z from "zod";
import { readTool } from "../client.js";
import { publishedPorts, showPorts } from "../container.js";
import { examine } from "../diagnosis/examine.js";
import { findGroup } from "../find.js";
import { shortStatus } from "../status.js";

export const listContainers = readTool({
  name: "docker_list_containers",
  description: "Containers, stopped ones too, by Compose project; problems first.",
  keywords: "ps running stack compose ports podman apps services",
  featured: true,
  input: { project: z.string().optional().describe("Only this Compose project") },
  async run({ project }, { client }) {
    const all = await client.containers();
    const group = project
      ? findGroup(all.some((c) => c.project === project) ? `project:${project}` : project, all)
      : undefined;
    const { examined, gaps } = await examine(client, group?.members ?? all, all);
    const byProject = examined.toSorted((a, b) => (a.container.project ?? "").localeCompare(b.container.project ?? ""));
    const machine = await client.machine().catch(() => undefined);
    const answer = list(
      `containers ${group ? `of ${group.title} ` : ""}on ${machine?.Name ?? client.label}`,
      byProject,
      ({ container, details, fault }) => ({
        name: container.name,
        project: container.project,
        status: fault?.problem ?? (container.keptFor ? "kept for docker_rollback" : shortStatus(container)),
        image: container.image,
        ports: container.keptFor ? undefined : some(showPorts(publishedPorts(container, details)), 6),
      }),
      {
        isProblem: ({ fault }) => fault !== undefined,
        group: group ? undefined : { by: "project", of: ({ container }) => container.project ?? "(none)" },
        few: 60,
      },
    );
    return { ...answer, sections: [...(answer.sections ?? []), { title: "Not checked", lines: gaps }] };
  },
});
