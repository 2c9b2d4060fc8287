import { expect, test } from 'vitest';
import { bundledSkills } from '../../../src/skills/bundled';
import { clearMatch } from '../../../src/skills/route';

const own = (name, description) => ({ name, description, body: '', files: {} });
const skills = [
  ...bundledSkills,
  own('pdf', 'Extract text and tables from PDF files, fill forms, merge documents.'),
  own('wochenbericht', 'Schreibt den wöchentlichen Bericht für die Abteilung.'),
  own('gijiroku', '会議の議事録を作成する'),
];

test.each([
  ['Proofread cover.md', 'proofread'],
  ['Please proofread this: their going home', 'proofread'],
  ['Check the spelling, grammar and punctuation in a.md', 'proofread'],
  ['Translate menu.txt into Polish', 'translate'],
  ['Draft a short reply to the landlord', 'draft-reply'],
  ['Can you draft a reply to her email?', 'draft-reply'],
  ['Write a polite reply to this email', 'draft-reply'],
  ['Write up the minutes from tuesday.txt', 'write-minutes'],
  ['List all the actions in standup.md', 'list-actions'],
  ['Explain clause 4 simply', 'explain-simply'],
  ['Explain this in plain everyday words', 'explain-simply'],
  ['Bitte Wochenbericht erstellen', 'wochenbericht'],
  ['会議の議事録を作成して', 'gijiroku'],
])('%s loads %s', (request, name) => {
  expect(clearMatch(request, skills)?.name).toBe(name);
});

test.each([
  'How many PDF files are there?',
  'Where is the translation of my diploma?',
  'How much did we pay the agency to translate the brochure?',
  'Who will proofread the thesis?',
  'Move write-minutes.md to the archive',
  'Delete the draft reply',
  'What do the minutes of the meeting say about parking?',
  'Did Ann reply to my email?',
  'Write 20 minutes in my log',
  'Add to jobs.md: proofread the thesis',
  'Search for "draft reply"',
  'List the files',
  '議事録はどこですか',
  '',
])('%j loads nothing', (request) => {
  expect(clearMatch(request, skills)).toBeUndefined();
});

test('two skills that match alike load neither', () => {
  const twins = ['one', 'two'].map((name) => own(name, 'Reconcile the monthly bank statement.'));
  expect(clearMatch('Reconcile my bank statement', twins)).toBeUndefined();
  expect(clearMatch('Reconcile my bank statement', twins.slice(1))?.name).toBe('two');
});
