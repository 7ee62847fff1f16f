// Whether the tutor comments on every run. The choice is this browser's, for each account.

import { ACCOUNT } from "../page/account";

const KEY = `academy-tutor-comments:${ACCOUNT}`;
let chosen: boolean | undefined;

export function wantsComments(): boolean {
  try {
    return chosen ?? localStorage.getItem(KEY) !== null;
  } catch {
    return false;
  }
}

export function chooseComments(wanted: boolean): void {
  chosen = wanted;
  try {
    if (wanted) localStorage.setItem(KEY, "yes");
    else localStorage.removeItem(KEY);
  } catch {
    // Where storage is refused, the choice lasts as long as the page.
  }
}
