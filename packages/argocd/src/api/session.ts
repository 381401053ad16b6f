import { cached, type ConnectContext, type Http, type HttpSettings, isLabError, LabError } from "@homelab/mcp-core";
import { tidy } from "../apps/messages.js";
import { session } from "./schemas.js";

/** Runs a request with the configured credentials. */
export type Authorized = <T>(request: (http: Http) => Promise<T>) => Promise<T>;

/** Argo CD takes no Basic authentication: a password is traded for a session, and again when that expires. */
export function authorize(settings: HttpSettings, context: ConnectContext): { url: string; send: Authorized } {
  const { username, password, ...rest } = settings;
  const connection = { ...rest, prefersTls: true, reasonIn };
  const plain = context.http(connection);
  if (settings.token || !password) return { url: plain.url, send: (request) => request(plain) };

  const token = cached(context.closing, Infinity, async () => {
    const json = { username, password };
    const started = await plain.json("/api/v1/session", { method: "POST", json, schema: session }).catch(refusedLogin);
    context.maskCredentials([started.token]);
    return started.token;
  });
  const prepare = async (): Promise<{ headers: Record<string, string> }> => ({
    headers: { authorization: `Bearer ${await token()}` },
  });
  const http = context.http({ ...connection, prepare });

  const send: Authorized = async (request) => {
    const used = token();
    await used;
    try {
      return await request(http);
    } catch (error) {
      if (!isLabError(error) || error.status !== 401) throw error;
      // Parallel requests share one new login.
      if (token() === used) token.forget();
      return request(http);
    }
  };
  return { url: plain.url, send };
}

function refusedLogin(error: unknown): never {
  if (!isLabError(error, "denied")) throw error;
  throw new LabError("denied", `Argo CD refused the login: ${error.reason}`, {
    fix: "Check the user name and password, and that the account has the login capability.",
  });
}

/** An error can repeat a Helm command with its values, so it is tidied like any other message. */
function reasonIn(body: string): string | undefined {
  const message = /"message":\s*("(?:[^"\\]|\\.)*")/.exec(body)?.[1];
  return message && tidy(JSON.parse(message), 500);
}
