import type { Collection } from '../../core/collection';
import type { Skill, SkillRecord } from '../../core/skill';
import { checkSkill } from '../../skills/check';
import { libraryOf } from '../../skills/library';

export class SkillsState {
  #bundled = $state.raw<readonly Skill[]>([]);
  #records = $state.raw<readonly SkillRecord[]>([]);
  readonly #store: Collection<SkillRecord>;
  readonly all: Skill[] = $derived(libraryOf(this.#bundled, this.#records));
  /** Bundled skills that the user deleted. */
  readonly removed: string[] = $derived(
    this.#records
      .filter(({ name, skill }) => !skill && this.#isBundled(name))
      .map(({ name }) => name),
  );
  readonly ready: Promise<void>;

  constructor(store: Collection<SkillRecord>, bundled: Promise<readonly Skill[]>) {
    this.#store = store;
    this.ready = Promise.all([bundled, this.refresh()]).then(([skills]) => {
      this.#bundled = skills;
    });
  }

  #isBundled(name: string): boolean {
    return this.#bundled.some((skill) => skill.name === name);
  }

  origin(name: string): 'bundled' | 'edited' | 'own' {
    if (!this.#isBundled(name)) return 'own';
    return this.#records.some((record) => record.name === name) ? 'edited' : 'bundled';
  }

  /** Picks up what another tab or a restored backup stored. */
  async refresh(): Promise<void> {
    this.#records = await this.#store.all();
  }

  /** Stores the skill in place of any of the same name. */
  async save(skill: Skill): Promise<void> {
    checkSkill(skill);
    await this.#store.put(skill.name, { name: skill.name, skill: $state.snapshot(skill) as Skill });
    await this.refresh();
  }

  /** Saves the editor's work on `original`, and never replaces text that the editor did not show. */
  async saveEdit(skill: Skill, original?: Skill): Promise<void> {
    await this.refresh();
    const renamed = original && original.name !== skill.name;
    const stored = (name: string) => this.all.find((other) => other.name === name);
    if ((!original || renamed) && stored(skill.name)) {
      throw new Error(`There is already a skill called ${skill.name}. Pick another name.`);
    }
    const current = original && stored(original.name);
    const stale = current && JSON.stringify(current) !== JSON.stringify(original);
    if (stale && !renamed) {
      throw new Error('This skill was changed in another tab. Save yours under another name.');
    }
    await this.save(skill);
    if (renamed && !stale) await this.remove(original.name);
  }

  async remove(name: string): Promise<void> {
    await (this.#isBundled(name) ? this.#store.put(name, { name }) : this.#store.delete(name));
    await this.refresh();
  }

  /** Goes back to the bundled text. */
  async restore(name: string): Promise<void> {
    await this.#store.delete(name);
    await this.refresh();
  }
}
