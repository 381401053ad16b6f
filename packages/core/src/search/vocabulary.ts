const wordsOf = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Words that say nothing about which tool is wanted. */
export const FILLER = wordsOf(`
  a about again all already am an and any anything are around as at be been being but by can could did do does doing
  for from get getting go going got had has have how i if in into is it its just keep let me much my need now of on
  one or our over please right s see should show so some still t than that the their them then there these they this
  to too us ve want was we were what which will with would you your
`);

/** They say when, which any tool that looks back can answer, so they count for little. */
export const TIME_WORDS = wordsOf(`
  ago currently day days hour hours last minute minutes moment month morning night past since today tonight week
  weekend yesterday
`);

/** What comes before the word that tells asking from doing. */
export const COURTESY =
  /^(?:(?:please|hey|ok|now|just|go ahead and|(?:can|could|would|will) you|let's|i (?:want|need|would like) to|how (?:do|can) (?:i|we))\b[ ,]*)+/;

export const ASKING = wordsOf(`
  am any anyone anything are check compare describe did do does explain find has have how inspect is list look read
  see show view was were what when where which who whose why
`);

/** Verbs that can only mean a change when they come first. */
export const DOING = wordsOf(`
  add annotate apply backup bounce bump cancel change clean clear clone close cordon create decrease delete deploy
  destroy dim disable downgrade drain edit enable end evict exec expand extend fix give grab grow increase install
  kick kill lock lower make mark migrate move mute notify patch pause post prune pull put raise reboot recreate
  redeploy refresh remove resize restart restore resume retry revert rollback run scale send set shutdown silence
  snapshot snooze start stop suspend switch sync take trigger turn uncordon undo unlock unmute unpause unsilence
  update upgrade
`);

/** Phrases, and shapes of text, that mean what one word of the tools' descriptions does. */
export const PHRASES: [RegExp, string][] = [
  [/\broll(?:s|ed|ing)?\b((?: \S+){0,3}?) back\b/g, "rollback$1"],
  [/\bbring\b((?: \S+){0,3}?) back (?:up|online)\b/g, "start$1"],
  [/(?<!\b(?:is|are|be|come|comes|came|bring it|'s) )\bback(?:s|ed|ing)?(?: it)? up\b/g, "backup"],
  [/\bback (?:up|online)\b/g, ""],
  [/\bshut(?:s|ting)?\b((?: \S+){0,3}?) down\b/g, "shutdown$1"],
  [/\bout of sync\b/g, "outofsync"],
  [/\bout of memory\b/g, "oom"],
  [/\b(?:spin|bring|fire) up\b/g, "start"],
  [/\bkick off\b/g, "run"],
  [/\bget rid of\b/g, "remove"],
  [/\b(?:log|sign)[ -]in\b/g, "login"],
  [/\b(?:tell|give|walk) me\b/g, "show"],
  [/\b(?:do|did) (?:i|we) (?:already |still )?(?:have|own)\b/g, "is own"],
  [/\bhttps?:\/\/\S+|\b[a-z][\w-]*(?:\.[a-z][\w-]*){2,}\b/g, "url"],
  [/\b\d{1,3}(?:\.\d{1,3}){3}\b/g, "ip address"],
  [/\b[\da-f]{2}(?::[\da-f]{2}){5}\b/g, "mac address"],
];

/** People's words, then the words that tools use for the same. A word that suits one tool belongs in its keywords. */
export const SYNONYMS: [people: string, tools: string][] = [
  ["ram mem", "memory"],
  ["processor cores", "cpu"],
  ["eating hogging consuming using uses", "usage most"],
  ["left remaining free room", "space capacity"],
  ["big large huge", "size largest"],
  ["drive hdd ssd", "disk"],
  ["warm hot cold temp degrees", "temperature"],
  ["healthy unhealthy ok okay fine alive", "health status"],
  ["dying dead died broke broken", "failing"],
  ["crash crashing", "exit failed"],
  ["shut closed", "open"],
  ["box server", "host machine"],
  ["k8s k3s kube kubectl", "kubernetes"],
  ["pve", "proxmox"],
  ["argo", "argocd"],
  ["hass", "assistant"],
  ["vm vms lxc ct", "vm guest"],
  ["pvc", "claim volume"],
  ["cert", "certificate"],
  ["repo", "repository"],
  ["config configuration settings", "config configuration"],
  ["film", "movie"],
  ["tv season", "series episodes"],
  ["delete remove destroy", "delete remove"],
  ["raise increase bump lower decrease change", "set"],
  ["reboot bounce", "restart"],
  ["upgrade outdated", "update"],
  ["undo revert", "rollback"],
  ["trigger execute", "run"],
  ["lately", "recent"],
];
