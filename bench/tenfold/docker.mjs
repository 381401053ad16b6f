// The demo's engine, with generated Compose projects beside its own.
import { engineApp } from "../../packages/docker/src/demo/app.ts";
import { DEMO_APPS } from "../../packages/docker/src/demo/apps.ts";
import { demoEngine, runApp } from "../../packages/docker/src/demo/index.ts";
import { DAY, isBroken, minutesAgo, times } from "./world.mjs";

export const docker = {
  usual: [40, "containers"],
  proof: "docker_list_containers",
  args: { name: "app-7", kind: "images" },
  plans: {
    docker_start: { name: "app-9" },
    docker_stop: { name: "project:stack-0" },
    docker_restart: { name: "project:stack-0" },
    docker_update: { name: "sonarr" },
    docker_remove: { name: "app-9" },
    docker_prune: { kind: "containers" },
  },
  async start(size, { serve }) {
    const engine = demoEngine();
    times(size - engine.containers.length, (i) => {
      const [name, project] = [`app-${i}`, `stack-${Math.floor(i / 4)}`];
      const own = { name, project, image: `example/${name}:1`, ports: [`${20_000 + i}:80`], binds: [`${name}:/data`] };
      runApp(engine, { ...DEMO_APPS[0], ...own, env: [`DB_PASSWORD=canary-${i}-login`], networkOf: undefined });
      const container = engine.container(name);
      if (i % 10 === 9) engine.stop(container, minutesAgo(DAY));
      if (!isBroken(i)) return;
      container.crash = "error: the database is locked";
      engine.start(container, minutesAgo(1));
    });
    return { host: await serve(engineApp(engine)) };
  },
};
