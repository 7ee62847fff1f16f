// What the bench shows once the sign-in that it was opened with has ended.

import { ACCOUNT, type Presence, onPresence, signInAddress } from "../page/account";
import { button, fill, find, h } from "../page/dom";
import { t } from "../page/text";

/** `isSafe` tells whether what is typed would outlive leaving the page. */
export function watchPresence(isSafe: () => boolean): void {
  const bench = find("#bench");
  const banner = find("#presence");
  const veil = h("div", { role: "alert" });
  bench.before(veil);
  let shown: Presence = "present";

  const signIn = (): HTMLElement => h("a", { class: "button small primary", href: signInAddress(), target: !isSafe() && "_blank" }, t("wb-draft-sign-in-again"));
  const reload = (): HTMLElement => button({ class: "button small" }, () => location.reload(), t("wb-draft-reload"));

  onPresence((presence) => {
    // After a sign-out the server can only say that nobody is signed in.
    if (presence === shown || (presence === "expired" && shown === "replaced")) return;
    shown = presence;
    fill(banner, presence === "expired" && h("p", { class: "wb-offer wb-trouble" }, h("span", {}, t("wb-draft-signed-out")), signIn()));
    bench.hidden = presence === "replaced";
    const why = t(ACCOUNT === "guest" ? "wb-draft-signed-in" : "wb-draft-veiled");
    fill(veil, bench.hidden && h("p", { class: "notice warning wb-row wb-spread" }, h("span", {}, why), reload()));
  });
}

/** Says that an account has unsaved code here, and shows none of it. */
export function mentionWaitingDraft(): void {
  const signIn = h("a", { class: "button small", href: signInAddress() }, t("wb-sign-in"));
  fill(find("#presence"), h("p", { class: "wb-offer" }, h("span", {}, t("wb-draft-waiting")), signIn));
}
