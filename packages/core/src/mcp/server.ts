import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
import type { CallOptions, Reply } from "../lab/call.js";
import type { Homelab } from "../lab/homelab.js";
import { checkSettings } from "../lab/instance.js";
import { askInResult, askNow, canAsk, consentIn } from "./elicitation.js";

export interface ServerIdentity {
  name: string;
  version: string;
}

export interface Connection {
  era: "legacy" | "modern";
  /** Default: the OS user. */
  caller?: string;
}

/** The MCP face of a homelab, for one connection. The low-level server lets arguments reach our coercion first. */
export function createMcpServer(homelab: Homelab, identity: ServerIdentity, { era, caller }: Connection): Server {
  const server = new Server(identity, {
    capabilities: { tools: {}, resources: {}, prompts: {} },
    instructions: homelab.instructions,
    // It checks only the answers to our prompts, and loads far sooner than the default, Ajv.
    jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
  });

  server.setRequestHandler("tools/list", async () => {
    const tools = await homelab.listTools();
    // Once the list is out, so that the first call need not wait for it either.
    setImmediate(checkSettings, homelab.lab.instances);
    return { tools };
  });
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const options: CallOptions = {
      caller,
      signal: context.mcpReq.signal,
      onProgress: progressSender(context),
      canAsk: canAsk(server, context),
    };
    const call = (consent: CallOptions["consent"]): Promise<Reply> =>
      homelab.call(params.name, params.arguments, { ...options, consent });
    const reply = await call(consentIn(context));
    if (!reply.question) return resultOf(reply);
    if (era === "modern") return askInResult(reply.question);
    // The SDK could ask for us, but a failed prompt would then bypass the audit trail and our advice.
    return resultOf(await call(await askNow(reply.question, context, homelab.lab.settings.approvalTimeout)));
  });

  server.setRequestHandler("resources/list", () => ({
    resources: homelab.resources.map(({ uri, name, description }) => ({
      uri,
      name,
      description,
      mimeType: "text/plain",
    })),
  }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }, context) => {
    const resource = homelab.resources.find((candidate) => candidate.uri === uri);
    if (!resource) throw new ResourceNotFoundError(uri);
    const { text, isError } = await resource.read({ caller, signal: context.mcpReq.signal });
    if (isError) throw new ProtocolError(ProtocolErrorCode.InternalError, text);
    return { contents: [{ uri, mimeType: "text/plain", text }] };
  });

  server.setRequestHandler("prompts/list", async () => ({
    prompts: (await homelab.listPrompts()).map(({ name, title, description, arguments: fields = {} }) => ({
      name,
      title,
      description,
      arguments: Object.entries(fields).map(([field, about]) => ({ name: field, description: about, required: true })),
    })),
  }));
  server.setRequestHandler("prompts/get", async ({ params: { name, arguments: args = {} } }) => {
    const prompt = (await homelab.listPrompts()).find((candidate) => candidate.name === name);
    const missing = Object.keys(prompt?.arguments ?? {}).find((field) => !args[field]);
    if (!prompt || missing)
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        prompt ? `${missing} is required` : `No prompt named ${name}`,
      );
    return { messages: [{ role: "user", content: { type: "text", text: prompt.text(args) } }] };
  });
  return server;
}

function resultOf({ text, png, isError }: Reply): CallToolResult {
  const images = png ? [{ type: "image" as const, mimeType: "image/png", data: png.toString("base64") }] : [];
  return { content: [{ type: "text", text }, ...images], ...(isError && { isError }) };
}

function progressSender({ mcpReq }: ServerContext): CallOptions["onProgress"] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message) => {
    // A client that has left needs no progress.
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } })
      .catch(() => {});
  };
}
