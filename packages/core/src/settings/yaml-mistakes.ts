import { type Document, visit } from "yaml";

interface Mistake {
  offset: number;
  message: string;
}

const QUOTE_IT = "a value that starts with one of ! & * @ % > | ` must be in quotes";
const NO_BREAK_SPACE = /^ *(?:- +)?(?:[\w.-]+: *|-)?\u00a0/m;

/** Also finds what YAML allows but nobody means. No message repeats a value, which may be a password. */
export function firstMistake(text: string, document: Document): Mistake | undefined {
  const pasted = NO_BREAK_SPACE.exec(text);
  if (pasted) return { offset: pasted.index, message: "it has a no-break space, as from a web page. Type it again." };

  const [error] = document.errors;
  if (error) {
    const isUnquoted = /^(?:Block scalar header|Plain value cannot start)/.test(error.message);
    return { offset: error.pos[0], message: isUnquoted ? QUOTE_IT : error.message };
  }
  const tag = document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (tag) return { offset: tag.pos[0], message: `tags are not read, so use {file: PATH} for a secret; ${QUOTE_IT}` };

  let offset: number | undefined;
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) offset ??= alias.range?.[0];
    },
    Scalar(_, { anchor, source, range }) {
      if (anchor && !source) offset ??= range?.[0];
    },
  });
  return offset === undefined ? undefined : { offset, message: QUOTE_IT };
}
