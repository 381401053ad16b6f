import {
  explain,
  type Http,
  type HttpRequest,
  isLabError,
  isRecord,
  LabError,
  messageOf,
  type Query,
  urlPath,
  withDeadline,
} from "@homelab/mcp-core";
import * as z from "zod";

/** A node that is switched off refuses nothing; it is only silent. After this long, the next one is asked too. */
const HEAD_START = 800;
const SEARCH_LIMIT = 1500;

const envelope = z.object({ data: z.unknown().optional() });
const errorBody = z.object({ message: z.string().nullish(), errors: z.record(z.string(), z.string()).optional() });

/** Carries proxmox-api's requests to whichever of the cluster's URLs answers. */
export class Transport {
  constructor(private endpoints: Http[]) {}

  async doRequest(verb: string, rawPath: string, template: string, values: object = {}): Promise<unknown> {
    const method = verb.toUpperCase() as HttpRequest["method"];
    const path = encodePath(rawPath, template);
    const fields = fieldsOf(values);
    try {
      if (method === "GET") return await this.read(path, fields);
      // A read finds a live node first, so that the change itself is sent exactly once.
      if (this.endpoints.length > 1) await this.read("/api2/json/version", {}).catch(neverSent);
      // Proxmox refuses a body on anything but POST and PUT.
      return await send(this.endpoints[0] as Http, path, { method, [method === "DELETE" ? "query" : "form"]: fields });
    } catch (error) {
      throw explained(error, path);
    }
  }

  /** Moves to another URL whose answer to this read is wanted. False if none gives one soon. */
  async moveTo(path: string, isWanted: (data: unknown) => boolean): Promise<boolean> {
    const ask = async (http: Http): Promise<Http> => {
      if (isWanted(await send(http, `/api2/json${path}`, {}))) return http;
      throw new Error("not wanted");
    };
    const others = this.endpoints.slice(1);
    const found = await withDeadline("Proxmox", SEARCH_LIMIT, () => Promise.any(others.map(ask))).catch(
      () => undefined,
    );
    if (found) this.prefer(found);
    return found !== undefined;
  }

  private prefer(http: Http): void {
    this.endpoints = [http, ...this.endpoints.filter((other) => other !== http)];
  }

  /** The first answer, good or bad. The node that gave it is asked first from then on. */
  private read(path: string, query: Query): Promise<unknown> {
    const all = this.endpoints;
    const waiting = [...all];
    const failures: unknown[] = [];
    let timer: NodeJS.Timeout | undefined;
    return new Promise((resolve, reject) => {
      const answered = (http: Http, settle: () => void): void => {
        waiting.length = 0;
        clearTimeout(timer);
        this.prefer(http);
        settle();
      };
      const askNext = (): void => {
        clearTimeout(timer);
        const http = waiting.shift();
        if (!http) return;
        if (waiting.length > 0) timer = setTimeout(askNext, HEAD_START);
        send(http, path, { query }).then(
          (data) => answered(http, () => resolve(data)),
          (error: unknown) => {
            if (!isLabError(error, "unreachable", "settings")) return answered(http, () => reject(error));
            failures.push(error);
            if (failures.length === all.length) reject(noneAnswered(failures));
            else askNext();
          },
        );
      };
      askNext();
    });
  }
}

async function send(http: Http, path: string, request: HttpRequest): Promise<unknown> {
  return (await http.json(path, { ...request, schema: envelope })).data;
}

/** proxmox-api escapes only the slashes in a value. */
function encodePath(path: string, template: string): string {
  const isValue = template.split("/").map((segment) => segment === "*");
  return path
    .split("/")
    .map((segment, index) => (isValue[index] ? urlPath`${segment.replaceAll("%2F", "/")}` : segment))
    .join("/");
}

function fieldsOf(values: object): Query {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, typeof value === "boolean" ? Number(value) : value]),
  );
}

function noneAnswered(failures: unknown[]): unknown {
  if (failures.length === 1) return failures[0];
  const fixable = failures.find((failure) => isLabError(failure, "settings"));
  return new LabError("unreachable", `No node answered: ${failures.map(messageOf).join("; ")}`, {
    fix: fixable?.fix ?? "Check that they are running and that their addresses are right.",
  });
}

function neverSent(error: unknown): never {
  throw new LabError("refused", `It was not sent. ${explain(error)}`);
}

function explained(error: unknown, path: string): unknown {
  if (!isLabError(error) || !error.status || error.status < 595) return error;
  // A node relays requests for the others: 595 means it could not connect, higher ones that the relay broke off.
  const { status, reason } = error;
  const node = /\/nodes\/([^/]+)/.exec(path)?.[1];
  const message = `Node ${node} cannot be reached from the rest of the cluster (${status})`;
  return new LabError(status === 595 ? "upstream" : "unreachable", message, { status, reason });
}

/** Before Proxmox VE 8.4 the reason is only in the status line. */
export function reasonIn(body: string, statusMessage?: string): string | undefined {
  let parsed: unknown;
  try {
    parsed = JSON.parse(body);
  } catch {
    return undefined;
  }
  if (!isRecord(parsed)) return undefined;
  const { message, errors = {} } = errorBody.safeParse(parsed).data ?? {};
  const details = Object.entries(errors).map(([field, problem]) => `${field}: ${problem}`);
  return [message ?? statusMessage, ...details].join(" ").trim();
}
