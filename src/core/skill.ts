export interface Skill {
  name: string;
  description: string;
  /** The Markdown after the front matter. */
  body: string;
  /** The text of its other files by relative path, such as `references/terms.md`. */
  files: Record<string, string>;
  /** The rest of the front matter. It is kept for export and grants nothing. */
  extras?: Record<string, unknown>;
}

/** What the user did to the skill of this name: wrote it, or (without `skill`) removed a bundled one. */
export interface SkillRecord {
  name: string;
  skill?: Skill;
}
