import { describe, expect, test } from 'vitest';
import { chatWith, onPath } from '../../support/design';
import { bytes } from '../../support/workspace';

const latin = (text) => Uint8Array.from(Buffer.from(text, 'latin1'));
const FILES = {
  'a.txt': 'pear\nÄpfel\nfig\n',
  'docs/b c.md': '# Title\n',
  'fruit.csv': 'fruit;price\nfig;1,10\nplum;2,20\n',
  'old.txt': latin('Grüße aus Köln, schöne Wünsche für später\r\n'),
  'data.json': '{"n": 1}',
  'scan.pdf': '%PDF-1.4 page',
};

async function shell(agent = {}, options = {}) {
  const chat = await chatWith(
    { tools: ['bash', 'process'], ...agent },
    { files: FILES, ...options },
  );
  return Object.assign(chat, {
    bash: (command) => chat.run('bash', { command }),
    job: async (action, args = {}) => (await chat.run('process', { action, ...args })).content,
    bytes: (path) => chat.session.workspace.files.read(path),
  });
}

test.each([
  ['ls docs; pwd', 'b c.md\n/workspace'],
  ['grep -c f a.txt; echo oops >&2; echo é', '2\noops\né'],
  ['x=$(head -1 a.txt); f() { echo "$1"; }; f "$x" | tr a-z A-Z', 'PEAR'],
  ['for f in docs/*.md; do if true; then wc -l < "$f"; fi; done', '1'],
  ['cat a.txt | while read l; do echo "[$l]"; done | sed -n 2p', '[Äpfel]'],
  ['while read l; do n=$((n+1)); done < a.txt; cd docs && ls; echo $n', 'b c.md\n3'],
  ['find . -name "*.json" | xargs jq .n; bash -c "echo in" | wc -c', '1\n3'],
  ['cat <<EOF\nhé $((1+1))\nEOF', 'hé 2'],
  [
    '! false && echo yes; nope 2>/dev/null || echo no; echo end; exit 0; echo never',
    'yes\nno\nend',
  ],
  ['grep -rl Köln .; cat old.txt | cut -d" " -f1', 'old.txt\nGrüße'],
  ['echo 1 > /tmp/t; cat /tmp/t; t=$(mktemp); echo 2 > $t; cat $t', '1\n2'],
  ["seq 120000 | awk '{ s += $1 } END { print s }'", '7200060000'],
  [
    'sql "SELECT sum(price) AS s FROM fruit"; sql --json "SELECT \'é\' AS a" | jq -r ".[0].a"',
    's\n3.3\né',
  ],
  ['printf "n\\n4\\n" > t.csv; sql --no-header "SELECT n FROM t"; rm t.csv', '4'],
  [
    'cat a.txt | js "input.split(\'\\n\')[1].toUpperCase()"; js "console.log(args[0]); return {a: 1}" x',
    'ÄPFEL\nx\n{"a":1}',
  ],
  ['cd docs; js "(await files.read(\'b c.md\')).length"', '8'],
  ['mapfile -t lines < a.txt; echo "${lines[1]}"', 'Äpfel'],
  ['yes | head -2', 'y\ny'],
  ['grep zzz a.txt', '(No output; exit code 1.)'],
  ['touch a.txt; sed -i s/zzz/y/ a.txt old.txt', '(No output.)'],
])('%s', async (command, content) => {
  const chat = await shell();
  expect((await chat.bash(command)).content).toBe(content);
  expect([chat.approvals, await chat.paths()]).toEqual([[], Object.keys(FILES).sort()]);
});

test.each([
  ['cat missing.txt', /Exit code 1.*No such file/s],
  ['if then', /Exit code 2.*syntax error/is],
  ['curl --version', /no network/],
  ['echo x > /notes.md', /outside the workspace/],
  ['cp a.txt ../out.txt', /outside the workspace/],
  ['js "require(\'fs\')"', /files\.read/],
  ['sql "SELECT prize FROM fruit"', /Did you mean price/],
  ['echo x >> scan.pdf', /PDF file, which text would corrupt/],
  ['sed -i s/1/,/ data.json', /invalid JSON/],
  ['echo 日本 >> old.txt', /cannot hold/],
  ['echo x > new.txt; f() { f; }; f', /recursion|depth/i],
  ['echo x > new.txt; s=0123456789; while :; do s=$s$s; done', /limit/],
  ['s=$(printf %1000000s x); while :; do a[i++]="$s"; done', /memory limit of 300 MB/],
  ['s=$(seq 20000); while :; do echo $s; done', /output limit/],
])('%s fails with the cause, and changes nothing', async (command, message) => {
  const chat = await shell();
  const { status, content, changes = [] } = await chat.bash(command);
  expect([status, content, changes]).toEqual(['error', expect.stringMatching(message), []]);
});

describe('writes', () => {
  test.each([
    ['echo hi > n/new.txt; echo more >> a.txt', undefined, ['edited a.txt', 'created n/new.txt']],
    ['mv a.txt docs/', undefined, ['moved docs/a.txt']],
    ['cp -r docs copy', undefined, ['created copy/b c.md']],
    ['rm a.txt', 'delete', ['deleted a.txt']],
    ['echo x > a.txt', 'overwrite', ['edited a.txt']],
    ['sort a.txt > t && mv t a.txt', 'overwrite', ['edited a.txt']],
    ['sort a.txt > /tmp/t && mv /tmp/t a.txt', 'overwrite', ['edited a.txt']],
    ['js "await files.remove(\'a.txt\')"', 'delete', ['deleted a.txt']],
  ])('%s asks about %s', async (command, asked, journalled) => {
    const chat = await shell();
    const { changes } = await chat.bash(command);
    expect(changes.map(({ kind, path }) => `${kind} ${path}`)).toEqual(
      expect.arrayContaining(journalled),
    );
    expect(chat.approvals.flatMap(({ operations }) => operations.map(({ kind }) => kind))).toEqual(
      asked ? [asked] : [],
    );
  });

  test('a refusal or a rule keeps every file as it was', async () => {
    const refusing = await shell({}, { approve: () => false });
    expect((await refusing.bash('echo x > new.txt; rm -rf * .; mv a.txt old.txt')).status).toBe(
      'denied',
    );
    const ruled = await shell({ rules: [onPath('deny', 'docs/**')] });
    expect((await ruled.bash('echo x > new.txt; mv docs d')).status).toBe('denied');
    expect(
      (await ruled.bash('cat docs/*; js "files.read(\'docs/b c.md\')"')).content,
    ).not.toContain('Title');
    for (const chat of [refusing, ruled])
      expect(await chat.paths()).toEqual(Object.keys(FILES).sort());
  });

  test('an edit keeps the encoding and line endings, and a copy keeps the bytes', async () => {
    const chat = await shell();
    await chat.bash('cp old.txt kept.txt; echo Tschüß >> old.txt');
    await chat.bash('sed -i s/Köln/Zürich/ old.txt; echo /w== | base64 -d > raw.bin');
    expect(await chat.bytes('old.txt')).toEqual(
      latin('Grüße aus Zürich, schöne Wünsche für später\r\nTschüß\r\n'),
    );
    expect([await chat.bytes('kept.txt'), await chat.bytes('raw.bin')]).toEqual([
      FILES['old.txt'],
      Uint8Array.of(255),
    ]);
  });

  test('a command that runs out of time shows what it printed, and writes nothing', async () => {
    const chat = await shell({ limits: { shell_seconds: 1 } });
    const { content } = await chat.bash('rm a.txt; echo begun; while :; do :; done');
    expect(content).toMatch(/^Error: Stopped after 1 second.*No file was changed.*begun/s);
    expect(await chat.paths()).toContain('a.txt');
  });
});

describe('background jobs', () => {
  async function readUntil(chat, id, pattern) {
    let text = '';
    while (!pattern.test(text)) text += await chat.job('read', { id });
    return text;
  }

  test('one is read while it runs, listed and stopped', async () => {
    const chat = await shell();
    const started = await chat.job('start', {
      command: 'echo x > new.txt; for i in 1 2; do echo tick $i; sleep 20; done',
    });
    expect(started).toContain('Job 1 is running');
    await expect
      .poll(() => chat.job('read', { id: 1, cursor: 0 }), { timeout: 20_000 })
      .toMatch(/tick 1\n.*cursor=7/);
    expect(await chat.job('list')).toMatch(/^Job 1 \(echo x.*\) is running$/);
    expect(await chat.job('stop', { id: 1 })).toBe('Job 1 was stopped and changed nothing');
    expect(await chat.paths()).not.toContain('new.txt');
  });

  test('output is paged with nothing lost, and changes are made once', async () => {
    const chat = await shell();
    const first = await chat.job('start', { command: 'seq 500; echo x >> a.txt; echo last' });
    const text = first + (await readUntil(chat, 1, /last/));
    expect(text.match(/^\d+$/gm).map(Number)).toEqual(
      Array.from({ length: 500 }, (_, at) => at + 1),
    );
    await readUntil(chat, 1, /ended/);
    expect(await chat.readText('a.txt')).toBe(`${FILES['a.txt']}x\n`);
  });

  test('one never replaces a file that changed while it ran', async () => {
    const chat = await shell();
    await chat.job('start', { command: 'sleep 1.7; echo stale > a.txt' });
    await chat.session.workspace.files.apply(
      [{ kind: 'overwrite', path: 'a.txt', data: bytes('mine') }],
      'user',
    );
    expect(await readUntil(chat, 1, /Error|ended/)).toContain(
      'a.txt changed while the command ran',
    );
    expect(await chat.readText('a.txt')).toBe('mine');
  });
});
