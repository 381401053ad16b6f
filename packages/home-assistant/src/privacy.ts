import { isSecretName, MASK, type Row } from "@homelab/mcp-core";

// Integrations put anything in attributes: stream tokens, street addresses, Wi-Fi keys. So text is shown by name only.
const SHOWN_TEXT =
  /^(?:device_class|\w*_modes?|hvac_action|effect|options|source|source_list|app_name|media_(?:title|artist|album_name|series_title)|\w+_version|last_triggered|next_\w+|\w+_unit|rgb_color|event_type|finishes_at)$/;
const PRIVATE_NAME =
  /(?:^|_)(?:lat|latitude|lon|lng|long|longitude|gps|altitude|coordinates?|location|code|pin|zip|postal)(?:_|$)/;
const PLUMBING =
  /^(?:friendly_name|unit_of_measurement|icon|supported_\w+|entity_id|editable|restored|state_class|id)$/;
const PRIVATE_ENTITY = /geocoded_location|latitude|longitude|coordinates|[._](?:pin|pin_code|alarm_code)(?:_\d+)?$/;
const COORDINATES = /-?\d{1,3}\.\d{3,}\s*[,;]\s*-?\d{1,3}\.\d{3,}/;

/** A state as it may be shown and searched. */
export function shownState(id: string, state: string, attributes: Record<string, unknown>): string {
  if (/^(?:unavailable|unknown|on|off|)$/.test(state)) return state;
  const isPrivate =
    attributes.mode === "password" || isSecretName(id) || PRIVATE_ENTITY.test(id) || COORDINATES.test(state);
  return isPrivate ? MASK : state;
}

/** The attributes that are safe and useful, and the names of those held back. */
export function shownAttributes(attributes: Record<string, unknown>): Row {
  const shown: Row = {};
  const hidden: string[] = [];
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || PLUMBING.test(name)) continue;
    const isPrivate = isSecretName(name) || PRIVATE_NAME.test(name.toLowerCase().replaceAll(" ", "_"));
    if (!isPrivate && (typeof value === "number" || typeof value === "boolean")) shown[name] = value;
    else if (!isPrivate && SHOWN_TEXT.test(name)) shown[name] = [value].flat().join(", ");
    else hidden.push(name);
  }
  return { ...shown, "not shown": hidden.join(", ") };
}
