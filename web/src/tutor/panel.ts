// The tutor beside a page or, where there is no room beside it, as a sheet over it.

import { button, find, h } from "../page/dom";
import { icon } from "../page/icons";
import { keepingPlace } from "../page/place";
import { Conversation } from "./conversation";

/** As in tutor.css. */
const narrow = matchMedia("(width < 64rem)");

function loadSheet(href: string): Promise<unknown> {
  const sheet = document.head.appendChild(h("link", { rel: "stylesheet", href }));
  return new Promise((resolve, reject) => Object.assign(sheet, { onload: resolve, onerror: reject }));
}

export class Panel {
  private readonly dialog: HTMLDialogElement;
  private readonly conversation: Conversation;
  private readonly news = h("p", { class: "visually-hidden", role: "status" });
  private opener: HTMLElement;

  static async load(link: HTMLAnchorElement): Promise<Panel> {
    const response = await fetch(link.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const root = find("#tutor", page);
    await loadSheet(find("#tutor-sheet", page).getAttribute("href") ?? "");
    return new Panel(link, document.adoptNode(root));
  }

  private constructor(
    private readonly link: HTMLAnchorElement,
    root: HTMLElement,
  ) {
    this.opener = link;
    const conversation = (this.conversation = new Conversation(root, Object.fromEntries(new URL(link.href).searchParams)));
    const close = button({ class: "button small quiet", "aria-label": conversation.word("script-close") }, () => this.close(), icon("cross"));
    const title = h("h2", { id: "tutor-heading", tabindex: -1 }, conversation.word("title"));
    this.dialog = h("dialog", { class: "tutor-panel", "aria-labelledby": title.id }, h("div", { class: "tutor-head" }, title, close), root);
    document.body.append(this.dialog);
    link.after(this.news);

    this.dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      this.close();
    });
    this.dialog.addEventListener("click", ({ target }) => {
      // The backdrop, or a link to a step that the sheet would cover.
      const isLink = target instanceof Element && target.closest("a");
      if (narrow.matches && (target === this.dialog || isLink)) this.close();
    });
    narrow.addEventListener("change", () => {
      if (!this.dialog.open) return;
      this.dialog.close();
      this.open(this.opener);
    });
  }

  open(opener: HTMLElement): void {
    this.opener = opener;
    this.reveal();
    // On a phone, the keyboard would hide the conversation.
    (narrow.matches ? find("h2", this.dialog) : this.conversation.input).focus();
  }

  askAbout(opener: HTMLElement, run: string, finding: number, title: string): void {
    this.open(opener);
    void this.conversation.ask({ question: this.conversation.word("script-about").replace("{$title}", () => title), run, finding });
  }

  /** Takes neither the focus nor, on a phone, the screen. */
  async comment(run: string): Promise<void> {
    if (!narrow.matches) this.reveal();
    this.news.textContent = "";
    const answered = await this.conversation.ask({ question: this.conversation.word("ask-run"), run });
    if (!answered || this.dialog.open) return;
    this.link.classList.add("tutor-unread");
    this.news.textContent = this.conversation.word("script-commented");
  }

  private reveal(): void {
    if (this.dialog.open) return;
    if (narrow.matches) this.dialog.showModal();
    else keepingPlace(document.body, () => (this.dialog.open = true));
    this.link.classList.remove("tutor-unread");
    this.conversation.showLast();
  }

  private close(): void {
    this.dialog.close();
    (this.opener.isConnected ? this.opener : this.link).focus({ preventScroll: true });
  }
}
