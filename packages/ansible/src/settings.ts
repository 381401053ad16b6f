import { pathSetting } from "@homelab/mcp-core";
import * as z from "zod";

/** These run an argument as an expression, a template or more tasks, however it is quoted. */
const EVALUATING_MODULE = /(?:^|\.)(?:debug|assert|template|set_fact|add_host|meta|include\w*|import_\w+)$/;

const names = (description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().min(1)).default([]).describe(description);

const modules = z.array(
  z
    .string()
    .regex(/^\w+(?:\.\w+)*$/, "is not a module name")
    .refine((name) => !EVALUATING_MODULE.test(name), "evaluates its arguments, so it cannot be allowed"),
);

export const settings = z
  .object({
    folder: pathSetting("The project: Ansible runs here, so its ansible.cfg applies"),
    inventory: names("Inventory files or folders, from the project; default: what ansible.cfg names"),
    playbooks: names("Playbooks that may run as changes, as paths from the project"),
    readOnlyPlaybooks: names("Playbooks that change nothing, and so run without approval"),
    safeToCheck: names("Those of playbooks whose every task honours check mode; their preview has a diff"),
    irreversible: names("Those of playbooks and modules that destroy data, so that approval takes a typed name"),
    variables: names("Names of the extra variables that a caller may set"),
    modules: modules.default([]).describe("Modules that may run ad hoc as changes, with any arguments"),
    readOnlyModules: modules.default([]).describe("Modules that may run ad hoc without approval, such as stat"),
    programFolder: pathSetting("Where ansible-playbook is, such as a virtualenv's bin; default: the PATH").optional(),
  })
  .superRefine((values, context) => {
    const within = { safeToCheck: values.playbooks, irreversible: [...values.playbooks, ...values.modules] };
    for (const key of ["safeToCheck", "irreversible"] as const) {
      const stranger = values[key].find((name) => !within[key].includes(name));
      if (stranger)
        context.addIssue({ code: "custom", path: [key], message: `${stranger} is not allowed as a change` });
    }
  });

export type Settings = z.output<typeof settings>;
