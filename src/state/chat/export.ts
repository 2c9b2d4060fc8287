import { titleOf, type ChatRecord } from '../../core/chat';
import type { Entry } from '../../core/entry';
import { fenced } from '../../core/wording';
import { rowsOf, type Row } from './rows';

function section(row: Row): string | undefined {
  switch (row.kind) {
    case 'user':
      return `## You\n\n${row.entry.text}\n\n## Thimble`;
    case 'reply':
      return row.text;
    case 'call':
      return fenced(
        `${row.call.name} ${JSON.stringify(row.call.args)}\n\n${row.result?.content ?? '(no result)'}`,
      );
    case 'end':
      return row.entry?.notice && `> ${row.entry.notice.replaceAll('\n', '\n> ')}`;
    default:
      return undefined;
  }
}

export function exportChat(record: ChatRecord, entries: readonly Entry[], format: 'md' | 'json') {
  const { agent, created } = record;
  const title = titleOf(record);
  const name = title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'chat';
  const content =
    format === 'json'
      ? JSON.stringify({ title, agent, created, entries }, undefined, 2)
      : [`# ${title}`, ...rowsOf(entries).map(section)].filter(Boolean).join('\n\n');
  return { name: `${name}.${format}`, content: `${content}\n` };
}
