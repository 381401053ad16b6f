import * as z from "zod";

export const guestName: z.ZodString = z.string().describe("Guest name or id");
