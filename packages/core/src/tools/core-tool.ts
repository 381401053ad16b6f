import type * as z from "zod";
import type { Call, Entry, Result } from "../lab/call.js";

export interface CoreTool<Input extends Record<string, z.ZodType> = Record<string, z.ZodType>> {
  /** Follows the server's prefix. */
  name: string;
  description: string;
  keywords?: string;
  input: Input;
  /** Standalone servers have it too. */
  isEverywhere?: boolean;
  /** The aggregator has it in its catalogue, but not in its tool list. */
  isUnlisted?: boolean;
  effect?: Entry["effect"];
  run(args: z.output<z.ZodObject<Input>>, call: Call): Promise<Result>;
}

export function coreTool<Input extends Record<string, z.ZodType>>(tool: CoreTool<Input>): CoreTool {
  return tool as CoreTool;
}
