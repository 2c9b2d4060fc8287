import type { Action } from './actions';
import type { Recipe } from './guide';
import { removeFiles } from './change/remove-files';
import { append } from './change/append';
import { create, merge } from './change/create';
import { adjust } from './change/adjust';
import { editLines } from './change/edit';
import { removeLines } from './change/remove-lines';
import { sortLines } from './change/sort-lines';
import { copy, move } from './change/organise';
import { renames } from './change/rename';
import { undo } from './change/undo';
import { replaceTerm } from './change/replace-term';
import { answer, chat } from './read/answer';
import { compare } from './read/compare';
import { countFiles, listFiles, showFile } from './read/list-files';
import { summarize } from './read/summarize';
import { answerTable, filesByValue } from './table/answer-table';
import { unmatchedRows } from './table/unmatched';

const needing = (tool: string, ...recipes: Recipe[]): Recipe[] =>
  recipes.map((recipe) => async (guide) => (guide.has(tool) ? recipe(guide) : undefined));
const tableOrValues: Recipe = async (guide) =>
  guide.mentions.folders.length > 0 ? filesByValue(guide) : answerTable(guide);
export const term = needing('edit_file', replaceTerm);
const edits = [...needing('edit_file', adjust), ...term, ...needing('edit_file', editLines)];
/** To organise a table that stays where it is, is to break it down. */
const breakDown: Recipe = async (guide) =>
  guide.mentions.files.length === 1 && guide.mentions.folders.length === 0
    ? answerTable(guide)
    : undefined;
const countIfLikely: Recipe = async (guide) =>
  guide.odds.count > 0.25 && guide.mentions.folders.length > 0 ? countFiles(guide) : undefined;
const looking = [unmatchedRows, answerTable, countIfLikely, listFiles, answer];

/** For each action, the recipes to try in order. */
export const RECIPES: Record<Action, Recipe[]> = {
  chat: [chat],
  answer: looking,
  calculate: [answerTable, answer],
  count: [tableOrValues, countFiles, answer],
  list: [showFile, unmatchedRows, tableOrValues, listFiles, answer],
  summarize: [summarize, answer],
  compare: [compare, ...looking],
  edit: edits,
  replace: edits,
  append: needing('write_file', append),
  write: needing('write_file', create),
  move: [...needing('move_file', move), breakDown],
  sort: [
    ...needing('edit_file', sortLines),
    ...needing('write_file', create),
    ...needing('move_file', move),
  ],
  rename: [...term, ...needing('move_file', ...renames), ...needing('edit_file', editLines)],
  copy: needing('copy_file', copy),
  delete: [...needing('edit_file', adjust, removeLines), ...needing('delete_file', removeFiles)],
  merge: needing('merge_files', merge),
  undo: [undo, ...edits],
};
