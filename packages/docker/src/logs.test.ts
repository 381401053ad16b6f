import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { frame } from "./demo/views.js";
import { withoutFrames } from "./logs.js";

it("reads frames however the network cuts them, and joins the parts of a long line", async () => {
  const part = "x".repeat(16_384);
  const wire = Buffer.concat(
    ["T1 café\n", `T2 ${part}`, "T2 end\n", "T3 no newline", "T4 next\n"].map((text) => frame(Buffer.from(text))),
  );
  for (const size of [3, 8, 1000, wire.length]) {
    const chunks = Array.from({ length: Math.ceil(wire.length / size) }, (_, i) =>
      wire.subarray(i * size, (i + 1) * size),
    );
    const output = await Readable.from(withoutFrames(Readable.from(chunks))).toArray();
    expect(Buffer.concat(output).toString()).toBe(`T1 café\nT2 ${part}end\nT3 no newline\nT4 next\n`);
  }
});
