import { cached, type ConnectContext, type HttpRequest, type HttpSettings, isLabError } from "@homelab/mcp-core";

export type Pihole = <T>(path: string, request?: HttpRequest) => Promise<T>;

export interface Blocking {
  /** "enabled", "disabled", "unknown", or "failure" when the resolver is not running. */
  blocking: string;
  /** Seconds until that changes by itself. */
  timer: number | null;
}

export interface Summary {
  queries: { total: number; blocked: number };
}

/** Pi-hole trades the password for a session. It has few to give, so one is kept until it expires. */
export function connect({ password, ...settings }: HttpSettings, context: ConnectContext): Pihole {
  const api = context.http({ ...settings, reasonIn: (body) => /"message":\s*"([^"]*)"/.exec(body)?.[1] });
  const logIn = cached(context.closing, Infinity, async (): Promise<Record<string, string>> => {
    if (!password) return {};
    const { session } = await api.json<{ session: { sid: string | null } }>("/api/auth", {
      method: "POST",
      json: { password },
    });
    if (!session.sid) return {};
    context.maskCredentials([session.sid]);
    return { "x-ftl-sid": session.sid };
  });
  return async <T>(path: string, request?: HttpRequest) => {
    const headers = await logIn();
    try {
      return await api.json<T>(path, { ...request, headers });
    } catch (error) {
      if (!isLabError(error) || error.status !== 401) throw error;
      // A request beside this one may have logged in again already.
      if ((await logIn()) === headers) logIn.forget();
      return api.json<T>(path, { ...request, headers: await logIn() });
    }
  };
}
