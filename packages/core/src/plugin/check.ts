import type { ToolContext } from "./tool.js";

/** What `doctor` and `init` ask of a plugin. Without it they run the health facet, whose gaps become warnings. */
export interface Check<Client> {
  /** Changes nothing. Throws if the system does not answer, or refuses the credentials. */
  run(context: CheckContext<Client>): Promise<Checkup>;
  /** Shell commands, with comments, that make an account with few rights. */
  leastPrivilege?: string;
  /** Variables beyond its settings that lead to this system, for a client that lacks the shell's environment. */
  environment?(env: Record<string, string | undefined>): Record<string, string | undefined>;
}

export interface CheckContext<Client> extends ToolContext<Client> {
  /** The names of its change tools that are turned on. */
  changes: string[];
}

export interface Checkup {
  version?: string;
  /** Who the system takes us for. */
  account?: string;
  /** Why it cannot be tested, if it cannot. */
  untested?: string;
  /** Why some of its parts, such as one host of several, cannot be used. */
  failures?: string[];
  /** Give it, even empty, if the system was asked. Otherwise the health facet shows whether the rights suffice. */
  missing?: MissingPrivilege[];
}

export interface MissingPrivilege {
  privilege: string;
  /** What does not work without it. */
  neededFor: string;
  /** A careful operator may withhold it, so its lack is no failure. */
  isOptional?: boolean;
}
