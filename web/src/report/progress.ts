// What is shown of a job before its report: how far it is, or why it was refused.

import { type Refusal, asRefusal } from "../api/client";
import { type Progress, cancel } from "../api/runs";
import { signInAddress } from "../page/account";
import { button, fill, h } from "../page/dom";
import { t } from "../page/text";

export function progressText(progress: Progress): string {
  if (progress === "sending") return t("wb-sending");
  if (progress === "reconnecting") return t("wb-reconnecting");
  if (progress.state !== "queued") return t(progress.state === "compiling" ? "wb-compiling" : "wb-running");
  if (progress.workers_online === 0) return t(progress.needs_gpu ? "wb-no-gpu-worker" : "wb-no-worker");
  const { position = 1, wait_seconds: wait = 0 } = progress;
  if (position === 1) return t("wb-queued-next");
  if (wait < 5) return t("wb-queued-behind", { position });
  if (wait < 120) return t("wb-queued-seconds", { position, seconds: Math.round(wait / 5) * 5 });
  return t("wb-queued-minutes", { position, minutes: Math.round(wait / 60) });
}

export function progressView(progress: Progress): HTMLElement {
  const stalled = typeof progress === "string" ? progress === "reconnecting" : progress.state === "queued" && progress.workers_online === 0;
  return h("p", { class: `notice wb-progress ${stalled ? "warning" : "info"}` }, h("span", { class: "wb-spinner" }), progressText(progress));
}

export function refusalView(refusal: Refusal, retry: () => void): HTMLElement {
  return h(
    "div",
    { class: "notice warning wb-row wb-spread", role: "alert" },
    h("span", {}, refusal.message),
    ["sign-in-required", "signed-out"].includes(refusal.code) && h("a", { class: "button small primary", href: signInAddress() }, t("wb-sign-in")),
    refusal.passing && button({ class: "button small" }, retry, t("wb-retry")),
  );
}

/** It stands apart from the progress, which is drawn anew at each step and would take the focus with it. */
export function cancelView(id: string): HTMLElement {
  const trouble = h("span", { class: "wb-note", role: "alert" });
  const press = (): void => void cancel(id).catch((error: unknown) => fill(trouble, asRefusal(error).message));
  return h("p", { class: "wb-row wb-cancel" }, button({ class: "button small" }, press, t("wb-cancel")), trouble);
}

export function cancelledView(): HTMLElement {
  return h("p", { class: "notice" }, t("wb-cancelled"));
}
