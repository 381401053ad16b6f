import picomatch from "picomatch";
import type { Settings } from "./settings.js";

/** Strictest first: a tool that several classes match gets the strictest. */
const CLASSES = ["hidden", "irreversible", "disruptive", "routine", "read"] as const;
export type ToolClass = (typeof CLASSES)[number];

/** Only the operator's settings count. What a server says of its own tools is not evidence. */
export function classOf(name: string, settings: Settings): ToolClass {
  return CLASSES.find((kind) => settings[kind].some((glob) => matches(name, glob))) ?? settings.others;
}

/** Such as `hidden: delte_*`: a slip, or a tool that the server has renamed. */
export function unmatchedGlobs(names: string[], settings: Settings): string[] {
  return CLASSES.flatMap((kind) =>
    settings[kind].filter((glob) => !names.some((name) => matches(name, glob))).map((glob) => `${glob} (${kind})`),
  );
}

function matches(name: string, glob: string): boolean {
  // A name is not a path, so * matches slashes and dots too.
  return picomatch.isMatch(name, glob, { bash: true, dot: true });
}
