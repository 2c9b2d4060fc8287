export interface Skill {
  name: string;
  description: string;
  /** The Markdown after the front matter. */
  body: string;
  /** The text of its other files by relative path, such as `references/terms.md`. */
  files: Record<string, string>;
}
