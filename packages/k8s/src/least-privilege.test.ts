import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { SOURCES } from "./facets/observe.js";
import { leastPrivilege } from "./least-privilege.js";

/** Each `rules:` block of a text as its single rights, without the lines that Helm fills in. */
function rolesIn(text: string): string[][] {
  return [...text.replace(/^.*\{\{.*\n/gm, "").matchAll(/^rules:\n(?: .*\n)+/gm)].map(([block]) =>
    (parse(block).rules as Record<"apiGroups" | "resources" | "verbs", string[]>[])
      .flatMap(({ apiGroups, resources, verbs, ...rest }) =>
        apiGroups.flatMap((group) =>
          resources.flatMap((resource) => verbs.map((verb) => `${verb} ${resource}.${group} ${JSON.stringify(rest)}`)),
        ),
      )
      .sort(),
  );
}

const chart = (name: string) =>
  readFileSync(new URL(`../../../deploy/helm/templates/role-${name}.yaml`, import.meta.url), "utf8");

test("doctor and the Helm chart grant the same rights", () => {
  const printed = rolesIn(leastPrivilege);
  expect(printed).toHaveLength(2);
  expect(printed).toEqual([...rolesIn(chart("read")), ...rolesIn(chart("change"))]);
});

test("the read-only role covers every API group that the overview lists", () => {
  const groups = Object.values(SOURCES).flatMap((kinds) => kinds.flatMap((kind) => /\.(.*)/.exec(kind)?.[1] ?? []));
  const [read] = rolesIn(leastPrivilege);
  expect(groups.filter((group) => !read!.includes(`list *.${group} {}`))).toEqual([]);
});
