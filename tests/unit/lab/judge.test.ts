import { describe, expect, test } from 'vitest';
import { loadSuite } from '../../../src/cli/eval-suite';
import { sandbox } from '../../../src/cli/sandbox';
import { judgeFixture } from '../../../src/lab/judge/fixture';
import { judge } from '../../../src/lab/judge/judge';
import { judgeCase } from '../../../src/lab/judge/single-call';
import { readOutcomeTask } from '../../../src/lab/tasks/read-suite';
import { builtInTools } from '../../../src/tools/built-in';
import { fileSet, solve } from '../../support/lab';

const failuresOf = async (task, { files, answer }) =>
  (await judge(task, { files, answer, entries: [], tools: [] }, sandbox)).failures;

function outcome(checks, { before = {}, after = before, answer = '', may_change = ['**'] }) {
  const spec = JSON.stringify({ turns: ['go'], checks, may_change });
  return failuresOf(readOutcomeTask('t', spec, fileSet(before)), { files: fileSet(after), answer });
}

describe('outcomes', () => {
  test.each([
    [{ equals: 'a\nb\n' }, '\ufeffa\nb\r\n\n', true],
    [{ equals: 'a\nb' }, 'a\r\nb', false],
    [{ equals: 'a' }, 'a ', false],
    [{ matches: '^B$' }, 'a\nb\nc', true],
    [{ matches: '^b$' }, 'a\r\nb\r\nc', false],
    [{ matches: 'a.\\nb' }, 'a\r\nb', true],
    [{ matches: 'a\\sb' }, 'a\u00a0b', false],
    [{ matches: 'a[\\s\\S]\\Sb' }, 'a\n\u00a0b', true],
    [{ matches: 'É' }, 'é', false],
    [{ matches: '[$.^]\\D[A-C]' }, '$xb', true],
    [{ lacks: 'x' }, 'X', false],
    [{ json: { a: [1, null], b: 2 } }, '{"b": 2.0, "a": [1, null]}', true],
    [{ json: { a: 1 } }, '{"a": true}', false],
    [{ json: [] }, '{}', false],
    [{ json: {} }, '{', false],
  ])('%j on %j holds: %s', async (check, text, holds) => {
    const failures = await outcome([{ file: 'f', ...check }], { after: { f: text } });
    expect(failures).toHaveLength(holds ? 0 : 1);
  });

  test('a missing file fails even a check on what it lacks', async () => {
    expect(await outcome([{ file: 'constructor', lacks: 'x' }], {})).toEqual([
      'constructor does not exist',
    ]);
  });

  test('absent covers all under a folder, and no neighbour with the same start', async () => {
    expect(await outcome([{ absent: 'old' }], { after: { 'old/a': '' } })).toHaveLength(1);
    expect(await outcome([{ absent: 'old' }], { after: { 'older/a': '' } })).toEqual([]);
  });

  test('every change outside may_change is named, and brackets in it are plain', async () => {
    const failures = await outcome([{ answer: 'ok' }], {
      answer: 'OK',
      may_change: ['*.md', 'a/**/[1].txt'],
      before: { gone: '', 'sub/x.md': '1', 'y.md': '1' },
      after: { 'sub/x.md': '2', 'y.md': '2', 'a/[1].txt': '', 'a/1.txt': '' },
    });
    expect(failures.map((failure) => failure.split(',')[0])).toEqual([
      'a/1.txt was created',
      'gone was deleted',
      'sub/x.md was changed',
    ]);
  });

  test('a reply may hold 1,200 characters, however many code units they take', async () => {
    expect(await outcome([{ answer: 'a' }], { answer: `a${'🙂'.repeat(1199)}` })).toEqual([]);
    expect(await outcome([{ answer: 'a' }], { answer: 'a'.repeat(1201) })).toHaveLength(1);
  });

  test.each([
    ['starter', 20],
    ['suites/held-out', 30],
  ])('in %s every solution passes and doing nothing fails', async (source, count) => {
    const { tasks } = await loadSuite(source, {});
    expect(tasks).toHaveLength(count);
    for (const task of tasks) {
      expect(await failuresOf(task, solve(task)), task.name).toEqual([]);
      const echo = { files: task.files, answer: task.turns.join('\n') };
      expect(await failuresOf(task, echo), task.name).not.toEqual([]);
    }
  });
});

describe('fixtures', () => {
  const read = { name: 'read_file', args: { path: 'a.txt' } };
  const list = { name: 'list_dir', args: {} };

  test.each([
    [{ exact: ['list_dir', 'file_read'] }, [list, read], [read, list], 'wrong_tool'],
    [{ must_include: ['file_read'] }, [list, read], [list], 'wrong_tool'],
    [{ avoid: ['list_dir'] }, [read], [read, list], 'wrong_tool'],
    [{ min_calls: 2 }, [read, read], [read], 'no_call'],
    [{ max_calls: 0 }, [], [read], 'repeat'],
    [
      { args: { file_read: { path: 'a.txt' } } },
      [read],
      [{ ...read, args: { path: 'b' } }],
      'bad_argument',
    ],
  ])('%j', (verifier, right, wrong, cause) => {
    expect(judgeFixture({ verifier }, right, builtInTools).failures).toEqual([]);
    expect(judgeFixture({ verifier }, wrong, builtInTools)).toMatchObject({
      failures: [expect.any(String)],
      fault: { cause },
    });
  });

  test('expected calls give the accuracy, and decide only when there is no verifier', () => {
    const expected = ['file_read'];
    expect(
      judgeFixture({ expected, verifier: { max_calls: 2 } }, [list, read], builtInTools),
    ).toMatchObject({ failures: [], expectedCalls: false });
    expect(judgeFixture({ expected }, [list, read], builtInTools).failures).toHaveLength(1);
  });
});

describe('single calls', () => {
  const accepted = [
    {
      'post.send': {
        town: ['St. Ives'],
        grams: [20],
        fast: ['', true],
        box: ['', { size: [[1, 2]], lid: ['', 'flat'] }],
      },
    },
  ];
  const right = { town: 'st ives', grams: 20 };

  test.each([
    [right, true],
    [{ ...right, fast: true, box: { size: [1, 2] } }, true],
    [{ ...right, fast: 1 }, false],
    [{ ...right, grams: '20' }, false],
    [{ ...right, box: { size: [2, 1] } }, false],
    [{ ...right, box: { size: [1, 2], colour: 'red' } }, false],
    [{ ...right, note: '' }, false],
    [{ town: 'St. Ives' }, false],
  ])('%j is right: %s', (args, passes) => {
    expect(judgeCase({ accepted }, [{ name: 'post.send', args }]).failures).toHaveLength(
      passes ? 0 : 1,
    );
  });

  test('it takes exactly one call, or none where no function fits', () => {
    const call = { name: 'post.send', args: right };
    expect(judgeCase({ accepted }, []).fault.cause).toBe('no_call');
    expect(judgeCase({ accepted }, [call, call]).fault.cause).toBe('repeat');
    expect(judgeCase({ accepted: [] }, [call]).fault.cause).toBe('wrong_tool');
    expect(judgeCase({ accepted: [] }, []).failures).toEqual([]);
  });
});
