import fc from 'fast-check';
import { expect, test } from 'vitest';
import { skillsInFiles, zipSkills } from '../../../src/skills/archive';
import { checkSkill } from '../../../src/skills/check';
import { readSkills } from '../../../src/skills/folder';
import { formatSkill, parseSkill } from '../../../src/skills/parse';
import { sectionsOf } from '../../../src/skills/sections';

const CLEAN =
  '---\nname: tidy\ndescription: "Use when: asked"\n---\n\nStep one.\n\n---\n\nStep two.\n';
const bytes = (text) => new TextEncoder().encode(text);

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['a byte order mark and a blank line', `\ufeff\n${CLEAN}`],
  ['spaces after the dashes', CLEAN.replace('---\n', '--- \n').replace('"\n---', '"\n---\t')],
  ['an unquoted colon', CLEAN.replaceAll('"', '')],
  ['an unquoted colon over two lines', CLEAN.replace('"Use when: asked"', 'Use when:\n  asked')],
  ['a folded description', CLEAN.replace('"Use when: asked"', '>\n  Use when:\n  asked')],
])('a skill saved with %s reads as the clean one does', (_, text) => {
  expect(parseSkill(text, 'tidy')).toEqual({
    skill: {
      name: 'tidy',
      description: 'Use when: asked',
      body: 'Step one.\n\n---\n\nStep two.',
      files: {},
    },
    warnings: [],
  });
});

test('a bad name is mended with a warning, and allowed-tools grants nothing', () => {
  const { skill, warnings } = parseSkill(
    '---\nname: My  Skill!\ndescription: d\nallowed-tools: bash\n---',
  );
  expect(skill.name).toBe('my-skill');
  expect(warnings.join()).toMatch(/not a valid name.*grants nothing/);
  expect(parseSkill('---\ndescription: d\n---', 'compact').skill.name).toBe('compact-skill');
});

test.each([
  ['Just text', 'between two --- lines'],
  ['---\nname: a\n---\nBody', 'needs a description'],
  ['---\n- a\n---', 'must hold a name'],
  ['---\nname: a\nname: b\ndescription: d\n---', 'line 3'],
  ['---\nname: a\ndescription: d\nmetadata: &x [*x]\n---', 'refers to itself'],
])('%j is refused with the cause', (text, cause) => {
  expect(() => parseSkill(text)).toThrow(cause);
});

test('a folder gives its skills with their files, and names what it left out', () => {
  const { skills, warnings } = readSkills({
    'pack/tidy/SKILL.md': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    'pack/tidy/references/terms.md': bytes('Terms'),
    'pack/tidy/assets/logo.png': Uint8Array.from([137, 80, 78, 71, 0, 0, 0, 13, 0, 1, 0, 255]),
    'pack/tidy/.DS_Store': bytes('x'),
    'pack/broken/SKILL.md': bytes('nothing'),
    'pack/README.md': bytes('About'),
  });
  expect(skills).toMatchObject([{ name: 'tidy' }]);
  expect(skills[0].files).toEqual({ 'references/terms.md': 'Terms' });
  expect(warnings).toEqual([
    expect.stringContaining('pack/broken/SKILL.md was skipped'),
    expect.stringContaining('logo.png was left out'),
  ]);
});

test('an export imports as it was, and a zip without a skill says so', async () => {
  const skill = {
    ...parseSkill(CLEAN).skill,
    files: { 'references/é.md': '語' },
    extras: { license: 'MIT', metadata: { version: '1.0' } },
  };
  const zipped = (skills) => [new File([zipSkills(skills)], 'a.zip')];
  expect(await skillsInFiles(zipped([skill]))).toEqual({ skills: [skill], warnings: [] });
  await expect(skillsInFiles(zipped([]))).rejects.toThrow('no SKILL.md');
});

test('sections follow the headings, but not those in code', () => {
  const body = '# Title\nIntro\n## Set up\n```sh\n## no\n```\n### Deep\n## Set up\nAgain';
  expect(sectionsOf({ body }).map(({ id }) => id)).toEqual(['title', 'set-up', 'set-up--2']);
});

test('a damaged skill gives a plain error, or a skill that can be saved and read back', () => {
  const scrap = fc.oneof(
    fc.constantFrom(
      ...'--- \n \r : # " \' [ { &a *a !!binary | > ? name: description: __proto__: ``` \t \0 \ud800 İ 語'.split(
        ' ',
      ),
    ),
    fc.string({ unit: 'binary', maxLength: 8 }),
    fc.constantFrom('\n# A\n', ' ', '['.repeat(3000), ' '.repeat(20_000), '\n'.repeat(5000)),
  );
  const edits = fc.array(fc.tuple(fc.nat(CLEAN.length), fc.nat(6), scrap), { maxLength: 4 });
  let accepted = 0;
  fc.assert(
    fc.property(edits, (changes) => {
      const text = changes.reduce(
        (all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut),
        CLEAN,
      );
      let skill;
      try {
        ({ skill } = parseSkill(text, 'folder'));
      } catch (error) {
        return void expect(error.message).toMatch(/^(SKILL\.md|The front matter|The skill needs)/);
      }
      accepted++;
      checkSkill(skill);
      expect(parseSkill(formatSkill(skill)).skill).toEqual(skill);
      const squeezed = (text) => text.replace(/\s/g, '');
      expect(
        squeezed(
          sectionsOf(skill)
            .map(({ text }) => text)
            .join(''),
        ),
      ).toBe(squeezed(skill.body));
    }),
    { seed: 9, numRuns: Number(process.env.THIMBLE_FUZZ ?? 400) },
  );
  expect(accepted).toBeGreaterThan(60);
});
