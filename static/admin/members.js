// The section in which the owner adds members, prints their cards and looks after the list.
import { html } from "../app/html.js";
import { AddMembers } from "./members-add.js";
import { NewCards } from "./members-keys.js";
import { MemberList, useMembers } from "./members-list.js";

export function Members() {
  const list = useMembers();
  return html`
    <div class="members">
      <${NewCards} />
      <${AddMembers} onChange=${list.reload} />
      <${MemberList} ...${list} />
    </div>`;
}
