import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, scratch } from "./service.js";

export const IMAGE = { repository: "lab/homelab-mcp", tag: "test" };
export const IMAGE_NAME = `${IMAGE.repository}:${IMAGE.tag}`;
const BASE = "lab/node:1";

/** Builds deploy/Dockerfile. The lab has no registry, so the base is its busybox with this machine's Node. */
export async function buildImage(): Promise<void> {
  const folder = scratch();
  const libraries = (await run("ldd", [process.execPath])).match(/\/\S+/g)!;
  mkdirSync(join(folder, "root/usr/bin"), { recursive: true });
  await run("cp", ["--parents", "--dereference", ...libraries, join(folder, "root")]);
  await run("cp", [realpathSync(process.execPath), join(folder, "root/usr/bin/node")]);
  const steps = [
    "FROM lab/busybox:1",
    "COPY root /",
    "RUN ln -s /bin/env /usr/bin/env",
    "ENV PATH=/usr/local/bin:/usr/bin:/bin",
  ];
  writeFileSync(join(folder, "Dockerfile"), steps.join("\n"));
  const build = (...args: string[]) =>
    run("docker", ["build", "--network=none", "--force-rm", ...args], { ...process.env, DOCKER_BUILDKIT: "0" });
  await build("--tag", BASE, folder);
  await build("--tag", IMAGE_NAME, "--build-arg", `BASE=${BASE}`, "--file", join(ROOT, "deploy/Dockerfile"), ROOT);
}

export async function removeImage(): Promise<void> {
  await run("docker", ["rmi", IMAGE_NAME, BASE]);
}
