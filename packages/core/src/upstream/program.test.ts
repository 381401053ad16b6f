import { expect, test, vi } from "vitest";
import { withDeadline } from "../scope.js";
import { type ProgramOptions, programRunner } from "./program.js";

const runScript = (script: string, options: ProgramOptions) =>
  withDeadline("Node", 60_000, () => programRunner({})(process.execPath, ["-e", script], options));

test("standard error is seen as it arrives, and still kept", async () => {
  const seen: string[] = [];
  const result = await runScript(`console.error("one\\ntwo"); console.log("out")`, {
    onErrorLines: (lines) => seen.push(...lines),
  });
  expect(seen).toEqual(["one", "two"]);
  expect(result).toMatchObject({ exitCode: 0, stdout: "out", stderr: "one\ntwo" });
});

test("an error thrown while watching standard error ends the program and fails the run", async () => {
  const enough = new Error("enough");
  let pid = 0;
  const run = runScript("console.error(String(process.pid)); setTimeout(() => {}, 60_000)", {
    onErrorLines([line]) {
      pid = Number(line);
      throw enough;
    },
  });
  await expect(run).rejects.toBe(enough);
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), { timeout: 20_000 });
});
