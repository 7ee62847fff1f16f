// Takes over the forms of the tutor's page, so that answers come in place.

import { Refusal, apiUrl, asRefusal, send } from "../api/client";
import { fill, find, h } from "../page/dom";
import { chooseComments, wantsComments } from "./comments";
import { type Question, type Reply, request } from "./request";
import { surroundings } from "./surroundings";

function stepInSight(): string | undefined {
  const steps = [...document.querySelectorAll("[data-step]")];
  return steps.find((step) => step.getBoundingClientRect().bottom > innerHeight / 3)?.id;
}

export class Conversation {
  readonly input: HTMLTextAreaElement;
  /** Outside the panel too, something may have to be said. */
  readonly status = h("p", { class: "visually-hidden", role: "status" });
  private readonly scroller: HTMLElement;
  private readonly log: HTMLElement;
  private readonly suggestions: HTMLFormElement;
  private readonly send: HTMLButtonElement;
  private readonly refusal: HTMLElement;
  private readonly clearing: HTMLFormElement;
  private stopper: AbortController | undefined;
  /** Questions are answered one at a time, in order. */
  private line: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly root: HTMLElement,
    private readonly place: Record<string, string>,
  ) {
    this.input = find("textarea", root);
    this.scroller = find(".tutor-scroll", root);
    this.log = find(".tutor-log", root);
    this.suggestions = find(".tutor-suggestions", root);
    this.send = find(".tutor-form button", root);
    this.refusal = find(".tutor-refusal", root);
    this.clearing = find(".tutor-clear", root);
    this.scroller.tabIndex = 0;
    root.append(this.status);

    const form = find<HTMLFormElement>(".tutor-form", root);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const question = this.input.value.trim();
      if (!question) return;
      this.input.value = "";
      void this.ask({ question }).then((answered) => answered || (this.input.value ||= question));
    });
    this.send.addEventListener("click", (event) => {
      if (!this.stopper) return;
      event.preventDefault();
      this.stopper.abort();
    });
    this.input.addEventListener("keydown", (event) => {
      // Enter also ends a conversion in a Japanese input method, which Safari tells only by 229.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      // With Ctrl, the page around would run the code.
      event.stopPropagation();
      form.requestSubmit();
    });
    this.suggestions.addEventListener("submit", (event) => {
      event.preventDefault();
      // The button goes, and on a phone the text box would raise the keyboard.
      this.scroller.focus();
      void this.ask({ question: (event.submitter as HTMLButtonElement).value });
    });
    this.offerComments();
    this.offerClearing();
  }

  word(id: string): string {
    return find(`[data-word="tutor-${id}"]`, this.root).textContent;
  }

  /** Gives whether it was answered. */
  ask(question: Question): Promise<boolean> {
    const around = { run: surroundings.run?.id, source: surroundings.source?.(), step: stepInSight() };
    const answered = this.line.then(() => this.exchange({ ...around, ...question }));
    this.line = answered;
    return answered;
  }

  showLast(): void {
    const last = this.log.lastElementChild;
    if (last instanceof HTMLElement) this.scroller.scrollTop = last.offsetTop - 12;
  }

  private async exchange(question: Question): Promise<boolean> {
    const text = h("p", { class: "tutor-draft" });
    const note = h("p", { class: "tutor-aside" }, this.word("script-thinking"));
    const entry = h("li", { "aria-busy": "true" }, h("p", { class: "tutor-question" }, question.question), h("div", { class: "tutor-answer" }, text, note));
    const { signal } = (this.stopper = new AbortController());
    fill(this.refusal);
    this.log.append(entry);
    this.suggestions.hidden = true;
    this.send.textContent = this.word("script-stop");
    this.status.textContent = note.textContent;
    this.showLast();
    const tell = (more: string): void => {
      const { scrollTop, scrollHeight, clientHeight } = this.scroller;
      text.append(more);
      note.textContent = this.word("script-writing");
      // One who has scrolled up to read is left there.
      if (scrollHeight - scrollTop - clientHeight < 48) this.showLast();
    };
    const reply = await request(this.place, question, tell, signal);
    this.stopper = undefined;
    this.suggestions.hidden = false;
    this.send.textContent = this.word("script-send");
    entry.removeAttribute("aria-busy");
    if (reply && !(reply instanceof Refusal)) {
      this.show(entry, reply);
    } else if (signal.aborted) {
      note.textContent = this.status.textContent = this.word("script-stopped");
    } else {
      entry.remove();
      this.status.textContent = "";
      fill(this.refusal, h("p", { class: "notice error" }, reply?.message ?? this.word("script-lost")));
    }
    this.clearing.hidden = !this.log.firstElementChild;
    return entry.isConnected;
  }

  private show(entry: HTMLElement, { html, suggestions, hint, allowance_left }: Reply): void {
    // The server's own markup, in which it has made a model's words harmless.
    entry.innerHTML = html;
    this.suggest(suggestions);
    this.status.textContent = find(".tutor-answer", entry).innerText;
    const left = this.root.querySelector(".tutor-left");
    if (left && allowance_left !== undefined) left.textContent = this.word("script-left").replace("{$count}", String(allowance_left));
    if (hint !== undefined) surroundings.hintOpened?.();
    this.showLast();
  }

  private suggest(questions: string[]): void {
    fill(this.suggestions, ...questions.map((value) => h("button", { class: "button small", value }, value)));
  }

  private offerComments(): void {
    const box = find<HTMLInputElement>(".tutor-comments input", this.root);
    find(".tutor-comments", this.root).hidden = false;
    box.checked = wantsComments();
    box.addEventListener("change", () => chooseComments(box.checked));
  }

  /** The first press asks, and the second clears. */
  private offerClearing(): void {
    const control = find("button", this.clearing);
    const [label, sure] = [control.textContent, this.word("script-clear-sure")];
    control.addEventListener("blur", () => (control.textContent = label));
    this.clearing.addEventListener("submit", (event) => {
      event.preventDefault();
      if (control.textContent === sure) void this.line.then(() => this.clear());
      control.textContent = control.textContent === sure ? label : sure;
    });
  }

  private async clear(): Promise<void> {
    try {
      await send("DELETE", apiUrl(`/tutor/conversation?${new URLSearchParams(this.place)}`));
    } catch (error) {
      return fill(this.refusal, h("p", { class: "notice error" }, asRefusal(error).message));
    }
    fill(this.log);
    this.suggest([...this.root.querySelectorAll("[data-opener]")].map((opener) => opener.textContent));
    this.scroller.focus();
    this.clearing.hidden = true;
    this.status.textContent = this.word("script-cleared");
  }
}
