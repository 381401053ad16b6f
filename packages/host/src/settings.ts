import { pathSetting } from "@homelab/mcp-core";
import * as z from "zod";

/** The entry of `hosts` that means this machine, without SSH. */
export const LOCAL = "local";
/** In seconds. */
export const LONGEST_COMMAND = 3600;
export const DESTINATION = /^(?:\w[\w.-]*@)?\w[\w.:-]*$/;
export const PLACEHOLDER = /(?<![${])\{([a-z_]\w*)\}/gi;

const argument = z.object({
  type: z.enum(["string", "integer", "boolean"]).default("string").describe("Type of the value"),
  description: z.string().optional().describe("What the value is"),
  choices: z.array(z.string()).min(1).optional().describe("The only strings allowed"),
  pattern: z
    .string()
    .refine(isPattern, "is not a regular expression")
    .optional()
    .describe("Must match all of a string"),
  min: z.int().optional().describe("Least integer"),
  max: z.int().optional().describe("Greatest integer"),
  default: z.string().optional().describe("Value when none is given; without one the argument is required"),
});

const command = z
  .object({
    description: z.string().describe("What it does, for the model and for whoever approves it"),
    run: z.array(z.string()).min(1).describe("Program and arguments; {name} stands for an argument's value"),
    args: z.record(z.string(), argument).default({}).describe("Typed arguments, by name"),
    risk: z.enum(["read", "routine", "disruptive", "irreversible"]).describe("Anything but read is a change"),
    hosts: z.array(z.string()).optional().describe("Hosts that it may run on; default all"),
    timeout: z
      .int()
      .min(1)
      .max(LONGEST_COMMAND)
      .default(60)
      .describe("Seconds that it may take; a read has at most 120"),
  })
  .superRefine(({ run, args }, context) => {
    const message = mistakeIn(run, Object.keys(args));
    if (message) context.addIssue({ code: "custom", path: ["run"], message });
  });

export const settings = z
  .object({
    hosts: z
      .array(z.string().regex(DESTINATION, "is not a host name, SSH alias or user@host"))
      .refine((hosts) => new Set(hosts.map(nameOf)).size === hosts.length, "lists a host twice")
      .default([])
      .describe("SSH aliases or user@host; local is this machine, and the default in the standalone server"),
    hostsFrom: z
      .array(z.string().regex(/^[\w-]+(?::[\w-]+)?$/, "is not a system, or system:group"))
      .default([])
      .describe("Systems whose SSH hosts are listed too: ansible, or ansible:servers for one group"),
    sshConfig: pathSetting("SSH configuration to use in place of ~/.ssh/config").optional(),
    connectTimeout: z.int().min(1).default(3).describe("Seconds to wait for an SSH connection"),
    sudo: z.boolean().default(false).describe("Run smartctl and systemctl restart through sudo -n"),
    services: z.array(z.string()).default(["*"]).describe("Globs of units whose status is shown, besides failed ones"),
    restartable: z
      .array(z.string())
      .default([])
      .describe("Globs of units that may be restarted; nas:smbd for one host"),
    files: z
      .array(z.string().regex(/^(?:[^/]+:)?\//, "is not an absolute path"))
      .default(["/etc/fstab", "/etc/hosts", "/etc/os-release", "/etc/resolv.conf"])
      .describe("Files that may be read; nas:/etc/exports for one host"),
    commands: z.record(z.string(), command).default({}).describe("Named commands, by name"),
  })
  .superRefine(({ hosts, hostsFrom, commands }, context) => {
    // Another system's hosts are not known until first use.
    if (hostsFrom.length > 0) return;
    if (hosts.length === 0) context.addIssue({ code: "custom", path: ["hosts"], message: "must be set" });
    for (const [name, { hosts: wanted = [] }] of Object.entries(commands)) {
      const stranger = wanted.find((host) => !hosts.map(nameOf).includes(host));
      if (stranger)
        context.addIssue({ code: "custom", path: ["commands", name, "hosts"], message: `${stranger} is not in hosts` });
    }
  });

export type Settings = z.output<typeof settings>;
export type Command = z.output<typeof command>;
export type CommandArgument = z.output<typeof argument>;

export function nameOf(destination: string): string {
  return destination.replace(/^.*@/, "");
}

/** The entries that hold on one host: those with its name in front, and those with no host's. */
export function entriesFor(host: string, entries: string[]): string[] {
  return entries.flatMap((entry) => {
    if (entry.startsWith(`${host}:`)) return entry.slice(host.length + 1);
    return /^[^/]*:/.test(entry) ? [] : entry;
  });
}

function mistakeIn(run: string[], declared: string[]): string | undefined {
  const namesIn = (word: string): string[] => [...word.matchAll(PLACEHOLDER)].map(([, name]) => name ?? "");
  const undeclared = run.flatMap(namesIn).find((name) => !declared.includes(name));
  if (undeclared) return `{${undeclared}} is not in args`;
  if (namesIn(run[0] ?? "").length > 0) return "the program cannot be an argument";
  const shell = run.findIndex((word) => /(?:^|\/)(?:(?:ba|da|a|z|k|fi)?sh|su)$/.test(word));
  const script = run.find((_, index) => shell >= 0 && index > shell && /^-[a-z]*c$/.test(run[index - 1] ?? ""));
  if (script && namesIn(script).length > 0)
    return 'a value inside a shell script would be run as code; pass it after the script and use "$1"';
  return undefined;
}

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}
