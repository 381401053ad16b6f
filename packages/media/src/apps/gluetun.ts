import { type ConnectContext, isLabError } from "@homelab/mcp-core";
import * as z from "zod";
import type { AppSettings } from "../settings.js";
import { App, withKeyHeader } from "./app.js";

const status = z.object({ status: z.string() });
const exit = z.object({ public_ip: z.string(), country: z.string().optional() });
const forwarding = z.object({ port: z.number().optional(), ports: z.array(z.number()).nullish() });

export interface Tunnel {
  status: string;
  /** Absent, like `ports`, if the key's role may not read it. */
  exit?: z.output<typeof exit>;
  ports?: number[];
}

/** Its settings routes hold the VPN's credentials, and are never asked. */
export class Gluetun extends App {
  constructor(settings: AppSettings, context: ConnectContext) {
    super("gluetun", withKeyHeader(settings, "x-api-key"), context);
  }

  async tunnel(): Promise<Tunnel> {
    const [vpn, seenAs, forwarded] = await Promise.all([
      this.http.json("/v1/vpn/status", { schema: status }),
      this.optional("/v1/publicip/ip", exit),
      this.forwarded(),
    ]);
    const ports = forwarded && (forwarded.ports ?? [forwarded.port ?? 0]).filter((port) => port > 0);
    return { status: vpn.status, exit: seenAs, ports };
  }

  /** Older releases have only the second route. */
  private async forwarded(): Promise<z.output<typeof forwarding> | undefined> {
    return (
      (await this.optional("/v1/portforward", forwarding)) ?? this.optional("/v1/openvpn/portforwarded", forwarding)
    );
  }

  /** Rights are granted route by route, and an unknown route gives 400. */
  private async optional<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
    try {
      return await this.http.json(path, { schema });
    } catch (error) {
      if (isLabError(error) && [400, 401, 404].includes(error.status ?? 0)) return undefined;
      throw error;
    }
  }
}
