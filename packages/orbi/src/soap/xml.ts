import { escapeUTF8 } from "entities";
import { DomUtils, parseDocument } from "htmlparser2";

type Element = ReturnType<typeof DomUtils.findAll>[number];
export type Fields = Record<string, string | undefined>;

/** A constant that every client sends; the cookie is what identifies a session. */
export const SESSION_ID = "A7D88AE69687E58D9A00";

export function envelopeOf(urn: string, method: string, args: Record<string, string>): string {
  const fields = Object.entries(args).map(([name, value]) => `<${name}>${escapeUTF8(value)}</${name}>`);
  return [
    '<?xml version="1.0" encoding="utf-8" standalone="no"?>',
    '<SOAP-ENV:Envelope xmlns:SOAP-ENV="http://schemas.xmlsoap.org/soap/envelope/">',
    `<SOAP-ENV:Header>\n<SessionID>${SESSION_ID}</SessionID>\n</SOAP-ENV:Header>`,
    `<SOAP-ENV:Body>\n<M1:${method} xmlns:M1="${urn}">`,
    ...fields,
    `</M1:${method}>\n</SOAP-ENV:Body>`,
    "</SOAP-ENV:Envelope>",
  ].join("\n");
}

/** A reply, read by a forgiving parser: the router escapes nothing, so "AT&T TV" is not well-formed. */
export class Reply {
  private readonly elements: Element[];

  constructor(xml: string) {
    this.elements = DomUtils.findAll(() => true, parseDocument(withNamesEscaped(xml), { xmlMode: true }).children);
  }

  /** Undefined when the reply was cut short, since the code comes last. */
  get code(): number | undefined {
    const code = this.elements.findLast(({ name }) => name === "ResponseCode");
    const text = code && textOf(code);
    return text && /^\d+$/.test(text) ? Number(text) : undefined;
  }

  text(name: string): string | undefined {
    const element = this.elements.find((one) => one.name === name);
    return element && textOf(element);
  }

  /** The fields of every element that has a `MAC`. What these are called differs between lists and models. */
  records(): Fields[] {
    return this.elements
      .map(({ children }) => Object.fromEntries(children.filter(isElement).map((field) => [field.name, textOf(field)])))
      .filter((fields) => fields.MAC);
  }
}

/** A "<" in a device's name would open a tag or comment that swallows the devices after it. */
function withNamesEscaped(xml: string): string {
  return xml.replace(/(?<=<(Name|DeviceName|SSID)>)(?!<\/\1>|<!\[CDATA\[.{0,200}\]\]>).{1,200}?(?=<\/\1>)/g, (name) =>
    name.replaceAll("<", "&lt;"),
  );
}

function isElement(node: Element["children"][number]): node is Element {
  return "attribs" in node;
}

function textOf(element: Element): string | undefined {
  return DomUtils.textContent(element).trim() || undefined;
}
