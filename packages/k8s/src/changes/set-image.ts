import { callOf, findOne, LabError, quote, some } from "@homelab/mcp-core";
import * as z from "zod";
import { WORKLOAD_KINDS } from "../find.js";
import { containersOf, isKind, podSpecOf } from "../model/objects.js";
import type { Container } from "../model/types.js";
import { describeCall } from "../rules/finding.js";
import { nameArgument } from "../tools/shared.js";
import { managerWarnings } from "./managers.js";
import { isRolling, lookAtRollout } from "./rollout.js";
import { changeTool, exactName, findTarget, labelOf, namespaceOfTarget, wrongKind, nothingToDo } from "./shared.js";
import { targetsOf } from "./targets.js";
import { watch } from "./watch.js";
import { patchOf, perform, rehearse } from "./write.js";

const REFERENCE = /^\w[\w.:/@-]*$/;
const ONLY_A_TAG = /^(?:v?\d+(?:[.-][\w.-]*)?|latest)$/;

export const setImage = changeTool({
  name: "k8s_set_image",
  description: "Change the image of a workload's container.",
  keywords: "upgrade update version tag deploy deployment",
  input: {
    name: nameArgument,
    namespace: namespaceOfTarget,
    image: z.string().describe("In full, such as grafana/grafana:11.5.2"),
    container: z.string().optional().describe("Default the one that runs this repository, or the only one"),
  },
  async plan({ name, namespace, image, container: containerName }, { client }) {
    // The API takes any text as an image, and the old pods may be gone before the pull fails.
    if (!REFERENCE.test(image) || ONLY_A_TAG.test(image))
      throw new LabError("input", `${quote(image)} is not an image`, { fix: "Write repository:tag." });
    const workload = await findTarget(client, name, { namespace, kinds: WORKLOAD_KINDS, what: "workload" });
    if (!isRolling(workload) && !isKind(workload, "CronJob"))
      throw wrongKind(workload, "has no template to change", "Name a Deployment, StatefulSet, DaemonSet or CronJob.");
    const pod = podSpecOf(workload);
    const container = containerName
      ? findOne(containerName, containersOf(pod), { what: "container", names: (each) => [each.name] })
      : containerFor(image, pod?.containers ?? []);
    if (container.image === image) return nothingToDo(`${labelOf(workload)} already runs ${image}.`);

    const list = pod?.containers.includes(container) ? "containers" : "initContainers";
    const spec = { template: { spec: { [list]: [{ name: container.name, image }] } } };
    const patch = { spec: workload.kind === "CronJob" ? { jobTemplate: { spec } } : spec };
    const write = await patchOf(client, workload, "strategic", patch);
    await rehearse(client, write);
    return {
      summary: `Set the image of ${labelOf(workload)} to ${image}`,
      risk: "disruptive",
      targets: await targetsOf(client, [workload], { alters: "definition" }),
      preview: [{ lines: [`${list}[${container.name}].image: ${container.image} → ${image}`] }],
      warnings: managerWarnings(workload),
      fingerprint: [workload.metadata.uid, container.name, container.image],
      subject: { workload, write, container, image },
      check: describeCall(workload),
    };
  },
  async apply({ workload, write, container, image }, { client }) {
    const look = isRolling(workload) && (await lookAtRollout(client, workload));
    await perform(client, write);
    const made = `Set ${labelOf(workload)} to ${image}`;
    return {
      ...(look ? await watch(made, describeCall(workload), look) : { summary: `${made}, from its next run on.` }),
      undo: callOf("k8s_set_image", { name: exactName(workload), container: container.name, image: container.image }),
    };
  },
});

function containerFor(image: string, containers: Container[]): Container {
  const sameRepository = containers.filter((each) => repositoryOf(each.image ?? "") === repositoryOf(image));
  const [only, another] = sameRepository.length > 0 ? sameRepository : containers;
  if (only && !another) return only;
  const names = containers.map((each) => `${each.name} (${each.image})`);
  throw new LabError("ambiguous", `It has several containers: ${some(names, 10)}`, { fix: "Name one as container." });
}

function repositoryOf(image: string): string {
  return image.replace(/(?::[\w.-]+)?(?:@.*)?$/, "");
}
