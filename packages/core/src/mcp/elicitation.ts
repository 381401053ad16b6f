import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type ElicitRequestFormParams,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { messageOf } from "../errors.js";
import type { Consent, Question } from "../lab/call.js";

const KEY = "approval";

export function canAsk(server: Server, { mcpReq }: ServerContext): boolean {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities> | undefined;
  return showsForms(envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities());
}

export function showsForms({ elicitation }: ClientCapabilities = {}): boolean {
  // An empty capability means forms; one that names only URLs does not.
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** A 2026-era client gets the question as the result, and repeats the call with the answer. */
export function askInResult(question: Question): InputRequiredResult {
  return inputRequired({
    inputRequests: { [KEY]: inputRequired.elicit(formFor(question)) },
    requestState: question.id,
  });
}

export function consentIn({ mcpReq }: ServerContext): Consent | undefined {
  const questionId = mcpReq.requestState();
  if (typeof questionId !== "string") return undefined;
  const response = inputResponse(mcpReq.inputResponses, KEY);
  return response.kind === "elicit"
    ? consentOf(questionId, response)
    : { questionId, approve: false, failure: "no answer came back" };
}

/** A 2025-era client is asked while its call waits. */
export async function askNow(question: Question, { mcpReq }: ServerContext, seconds: number): Promise<Consent> {
  try {
    const options = { timeout: seconds * 1000, signal: mcpReq.signal };
    return consentOf(
      question.id,
      await mcpReq.send({ method: "elicitation/create", params: formFor(question) }, options),
    );
  } catch (error) {
    return { questionId: question.id, approve: false, failure: messageOf(error) };
  }
}

function consentOf(
  questionId: string,
  { action, content }: { action: string; content?: Record<string, unknown> },
): Consent {
  const typed = typeof content?.name === "string" ? content.name : undefined;
  return { questionId, approve: action === "accept" && content?.approve === true, typed };
}

function formFor({ message, mustType }: Question): ElicitRequestFormParams {
  const approve = { type: "boolean" as const, title: "Approve", description: "Make this change" };
  const name = {
    type: "string" as const,
    title: "Name",
    description: `This cannot be undone. Type ${mustType} to go ahead.`,
  };
  const properties: ElicitRequestFormParams["requestedSchema"]["properties"] = mustType
    ? { approve, name }
    : { approve };
  return { message, requestedSchema: { type: "object", properties, required: Object.keys(properties) } };
}
