// Notices: where the board is saved, an alarm when it is not, and refused requests.

import { byId, download, say } from "./dom.js";

function alarm({ autosave: { file, command, error, abandoned }, rules, isLost }) {
  if (error)
    return `Not saved: ${file} cannot be written (${error}).${isLost ? " The desk has stopped." : " Still trying."}`;
  if (isLost)
    return `The desk has stopped, so nothing more can be drawn or saved.${command ? ` To go on: ${command}` : ""}`;
  const again = command ?? "the same command";
  return [
    abandoned && `Another program changed ${abandoned}, so your changes now go to a draft instead.`,
    rules.changed.length &&
      `${rules.changed.join(" and ")} has changed, but the verdicts still follow the rules as they were. To load the new ones, end the desk with Ctrl-C and run ${again}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function showAlerts(desk) {
  const [{ file, command, error, note = "" }, words] = [desk.autosave, alarm(desk)];
  say("alarm-words", words);
  byId("alarm").hidden = !words;
  byId("rescue").hidden = !error && !desk.isLost;
  byId("rescue").onclick = () => download(new Blob([desk.board.record]), "draft.json");
  say("saved", error ? "Not saved." : `${command ? "Saved in" : "Each change will be saved in"} ${file}`);
  say("notice", desk.notice || note);
  byId("notice").className = desk.notice ? "trouble" : "";
}
