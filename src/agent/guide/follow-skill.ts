import { budgetFor } from '../../context/budget';
import { partsOf } from '../../context/parts';
import { amendments } from '../../context/project';
import { turnStart } from '../../context/turns';
import type { EntryOf } from '../../core/entry';
import { clearMatch } from '../../skills/route';
import { unsupportedFigures } from '../../formats/support';
import type { Guide, Recipe } from './guide';
import { conversation } from './history';
import { subjectFile } from './read/summarize';

/** A longer request, or one with a colon or a second line, holds the text to work on. */
const LONGEST_BARE_REQUEST = 100;

const PLACE_EXAMPLES = `"Shorten it" => points
"Say thank you very much in Greek" => holds
"Check the note from the bank" => points
"Correct me and him goes home" => holds
"Put that in German" => points
`;

/** The loaded skill that this message names or matches. One that merely stayed loaded does not count. */
function skillInUse({ session: { log, agent }, request }: Guide): EntryOf<'skill'> | undefined {
  const turn = turnStart(log.entries);
  const matched = clearMatch(request, agent.skills)?.name;
  const before = log.entries[turnStart(log.entries, turn - 1)];
  return [...amendments(log.entries).loaded]
    .flatMap((index) => {
      const entry = log.entries[index];
      if (entry?.type !== 'skill') return [];
      const justLoaded = before?.type === 'user' && before.text.trim() === `/${entry.name}`;
      return index > turn || justLoaded || entry.name.split('#')[0] === matched ? [entry] : [];
    })
    .at(-1);
}

async function sourcesOf(guide: Guide): Promise<string[]> {
  const { mentions, request } = guide;
  if (mentions.files.length > 0) return mentions.files;
  if (request.length > LONGEST_BARE_REQUEST || /[:：\n"“]/.test(request)) return [];
  const path = await subjectFile(guide);
  if (!path || mentions.near.includes(path)) return path ? [path] : [];
  // "Translate it" is about a file, and "Translate good morning" is not.
  const place = await guide.choose(
    {
      label: 'Where is the text?',
      prompt: 'Say whether each request holds the text to work on, or points to a text elsewhere.',
      lead: `${PLACE_EXAMPLES}"${request}" =>`,
    },
    [' holds', ' points'],
    String,
  );
  return place === ' points' ? [path] : [];
}

/**
 * For a guided model: a skill that makes text from text is followed with the text in view and no tools
 * to stray into, part by part if it is long. A skill that names a tool is left to the usual path.
 */
export const followSkill: Recipe = async (guide) => {
  const { session, request, mentions } = guide;
  const { agent, model } = session;
  const skill = skillInUse(guide);
  if (!skill || mentions.missing.length > 0) return undefined;
  const steps = skill.text.replace(/^.*\n/, '').replace(/\n\nOnly if needed: .*$/, '');
  if (agent.tools.some(({ name }) => name.includes('_') && steps.includes(name))) return undefined;

  const paths = await sourcesOf(guide);
  const texts = await Promise.all(paths.map((path) => guide.text(path)));
  if (texts.includes(undefined)) return undefined;
  const source = texts.join('\n\n').trim();
  const budget = budgetFor(model.window, agent.definition);
  // The model is shown the text and not its file, whose name it would take for the thing to work on.
  const asked = paths.reduce(
    (words, path) => words.replace(path, 'the text'),
    request.replace(/^\s*\//, ''),
  );
  const before = (await conversation(guide)).map((message) => ({
    ...message,
    text: message.text.replace(skill.text, ''),
  }));
  const history = before[0]?.text.trim().includes('\n') ? before : [];

  const written: string[] = [];
  let [done, whole] = [0, true];
  for await (const part of source ? partsOf(source, budget.resultTokens, model) : ['']) {
    if (part !== source) {
      session.onActivity?.({ type: 'progress', done, total: source.length, label: skill.name });
    }
    const prompt = [steps, part && `Text:\n${part.trim()}`, asked].filter(Boolean).join('\n\n');
    const room = Math.min(budget.skill, 200 + 2 * (await model.count(part || asked)));
    const reply = await guide.write(
      { label: `Follow ${skill.name}`, before: history, prompt },
      room,
    );
    written.push(reply.text.trim());
    whole &&= !reply.cut;
    done += part.length;
  }
  const note = whole ? [] : ['(Some of this was cut short.)'];
  const doubtful = unsupportedFigures(
    written.join('\n'),
    [source, request, steps, ...history.map(({ text }) => text)].join('\n'),
  );
  if (doubtful.length > 0) note.push(`(Check ${doubtful.join(', ')}: not in your text.)`);
  const cited = paths.length > 0 ? [`Source: ${paths.join(', ')}`] : [];
  return guide.reply([...written, ...note, ...cited].join('\n\n'));
};
