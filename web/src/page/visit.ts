/** What each page tells the service worker. */
export interface Visit {
  account: string;
  language: string;
  /** The path, if the page is a lesson, a course's other page or its glossary. */
  lesson?: string;
}
