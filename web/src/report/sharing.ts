// Takes a run out of the page: as a link for others, or as a trace for Perfetto.

import { Refusal, apiUrl, asRefusal, write } from "../api/client";
import type { Report } from "../api/report";
import { ACCOUNT } from "../page/account";
import { button, fill, h } from "../page/dom";
import { t } from "../page/text";
import { note } from "./parts";
import { refusalView } from "./progress";

export function sharingView(id: string, { calls, operations, checks }: Report): HTMLElement {
  const place = h("div", { class: "wb-sharing", role: "status" });
  const path = `/runs/${id}/share`;
  const attempt = (act: () => Promise<void>): void =>
    void act().catch((error: unknown) => fill(place, refusalView(asRefusal(error), () => attempt(act))));

  const revoke = async (): Promise<void> => {
    await write("DELETE", path);
    fill(place, note(t("wb-share-revoked")));
    start.focus();
  };

  const share = async (): Promise<void> => {
    if (ACCOUNT === "guest") throw new Refusal("sign-in-required", t("wb-share-needs-account"), false);
    const { url } = await write<{ url: string }>("POST", path);
    const link = h("input", { readonly: true, value: url, "aria-label": t("wb-share-link") });
    const said = h("span");
    const copy = (): void => {
      link.select();
      // There is no clipboard without HTTPS, and then the selection has to do.
      if (isSecureContext) navigator.clipboard.writeText(url).then(() => fill(said, t("wb-share-copied")), () => undefined);
    };
    const controls = [button({ class: "button small" }, copy, t("wb-share-copy")), button({ class: "button small danger" }, () => attempt(revoke), t("wb-share-revoke"))];
    fill(place, h("div", { class: "wb-row" }, link, ...controls), note(t(checks.length > 0 ? "wb-share-who" : "wb-share-who-program"), " ", said));
    link.select();
  };

  const start = button({ class: "button small" }, () => attempt(share), t("wb-share"));
  const trace = h("a", { class: "button small", href: apiUrl(`/runs/${id}/trace`), title: t("wb-share-trace-title"), download: true }, t("wb-share-trace"));
  return h("div", { class: "wb-part" }, h("div", { class: "wb-row" }, start, calls.length + operations.length > 0 && trace), place);
}
