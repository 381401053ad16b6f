import { pathSetting } from "@homelab/mcp-core";
import * as z from "zod";

/** Named so that the environment variables are the Docker CLI's own. */
export const settings = z.object({
  host: z.string().optional().describe("unix://, tcp:// or ssh:// address. Default: the current context or a socket"),
  context: z.string().optional().describe("Docker context to use when no host is set"),
  tlsVerify: z.boolean().optional().describe("Use TLS over tcp://, and verify the engine's certificate"),
  tls: z.boolean().optional().describe("Use TLS over tcp://, even if the certificate is not to be verified"),
  certPath: pathSetting("Folder with ca.pem, cert.pem and key.pem. Default: ~/.docker").optional(),
  address: z
    .string()
    .optional()
    .describe("IP address by which other systems know the machine, if the host does not give it"),
});

export type Settings = z.output<typeof settings>;
