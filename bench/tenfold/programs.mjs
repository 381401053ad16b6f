// Systems that are a program or a folder. A script on the PATH passes each run to the demo's stand-in.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as ansibleDemo from "../../packages/ansible/src/demo/index.ts";
import * as project from "../../packages/ansible/src/demo/project.ts";
import { ANSWERS } from "../../packages/host/src/demo/answers.ts";
import { demoHosts } from "../../packages/host/src/demo/hosts.ts";
import * as hostDemo from "../../packages/host/src/demo/index.ts";
import * as resticDemo from "../../packages/restic/src/demo/index.ts";
import { UPDATE_CONTAINER } from "../../packages/runbooks/src/shipped/update-container.ts";
import * as terraformDemo from "../../packages/terraform/src/demo/index.ts";
import { demoWorld } from "../../packages/terraform/src/demo/world.ts";
import { DAY, isBroken, machine, MACHINES, times } from "./world.mjs";

export const host = {
  usual: [8, "hosts"],
  proof: "host_status",
  calls: { host_read_file: { path: "/etc/fstab" } },
  plans: { host_restart: { host: "vm-7", name: "smbd" }, host_run: { host: "vm-7", name: "scrub" } },
  async start(size, { program }) {
    const { nas, pve1 } = demoHosts();
    const hosts = new Map(times(size, (i) => [`vm-${i}`, { ...(isBroken(i) ? nas : pve1), machine: machine(i) }]));
    await program("ssh", (command, args, options) => {
      const own = hosts.get(args[args.indexOf("--") + 1]);
      return hostDemo.startDemo((probe, _, script) => ANSWERS[probe](own, script)).run(command, ["--", "nas"], options);
    });
    const commands = { scrub: { ...hostDemo.startDemo().settings.commands.scrub, hosts: ["vm-7"] } };
    return { hosts: [...hosts.keys()], restartable: ["vm-7:smbd"], commands };
  },
};

export const ansible = {
  usual: [MACHINES, "hosts"],
  proof: "ansible_inventory",
  calls: { ansible_read: { name: "pending-updates" } },
  plans: { ansible_playbook: { name: "baseline" }, ansible_module: { name: "service", hosts: "servers" } },
  async start(size, { program, folder }) {
    for (const name of Object.keys(project.MACHINES)) if (name.startsWith("vm-")) delete project.MACHINES[name];
    for (const one of times(size, machine)) project.MACHINES[one.name] = one;
    const groups = { servers: times(size, (i) => `vm-${i}`) };
    const { settings, run } = ansibleDemo.startDemo({ ...project.demoProject(), groups });
    await program("ansible-inventory", run);
    await program("ansible-playbook", run);
    return { ...settings, folder };
  },
};

export const restic = {
  usual: [1000, "snapshots"],
  proof: "restic_status",
  calls: { restic_find: { name: "gitea.db" } },
  plans: { restic_unlock: {} },
  async start(size, { program }) {
    const jobs = size / 100;
    const snapshots = times(size, (i) => ({
      id: resticDemo.idOf(`${i}`),
      time: resticDemo.timeAgo((Math.floor(i / jobs) + (isBroken(i % jobs) ? 3 : 0)) * DAY + 300 + (i % jobs)),
      hostname: `vm-${i % jobs}`,
      paths: ["/"],
      summary: { total_bytes_processed: 2 ** 35, data_added: 2 ** 28 },
    }));
    const { settings, run } = resticDemo.startDemo({ ...resticDemo.demoRepository(), snapshots });
    await program("restic", (command, args) => run(command, args, { env: { RESTIC_PASSWORD: settings.password } }));
    return settings;
  },
};

export const terraform = {
  usual: [200, "resources"],
  proof: "terraform_state",
  plans: { terraform_apply: {} },
  async start(size, { program, folder }) {
    const world = demoWorld();
    const [vm] = Object.values(world.state);
    const resources = (memory) =>
      times(size, (i) => {
        const initialization = [{ user_account: [{ username: "ops", password: `canary-login-${i}` }] }];
        const values = { ...vm.values, vm_id: 100 + i, name: `vm-${i}`, initialization };
        return [`${vm.type}.vm[${i}]`, { ...vm, values: isBroken(i) ? { ...values, memory } : values }];
      });
    const [declared, real] = [1024, 2048].map((dedicated) => Object.fromEntries(resources([{ dedicated }])));
    await program("terraform", terraformDemo.startDemo({ ...world, declared, state: declared, real }).run);
    return { folders: [folder] };
  },
};

export const runbooks = {
  usual: [10, "runbooks"],
  proof: "runbooks_list",
  // Two are shipped.
  shown: (size) => `${size + 2} runbooks`,
  calls: { runbooks_show: { name: "own-7" }, lab_find: { search: "update a container" } },
  // Alone, it would be off.
  beside: "uptime-kuma",
  start(size, lent) {
    const folder = join(lent.folder, "runbooks");
    mkdirSync(folder);
    times(size, (i) => writeFileSync(join(folder, `own-${i}.yaml`), UPDATE_CONTAINER));
    return { folder };
  },
};
