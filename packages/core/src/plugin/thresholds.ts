/** The used shares at which storage is a warning and critical. Systems that see one disk must agree on it. */
export const NEARLY_FULL = 0.9;
export const FULL = 0.99;
