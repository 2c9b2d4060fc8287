import { syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

export type Language = 'markdown' | 'json' | 'javascript' | 'text';

export interface Problem {
  line: number;
  message: string;
}

const languages = {
  markdown: async () => (await import('@codemirror/lang-markdown')).markdown(),
  json: async () => (await import('@codemirror/lang-json')).json(),
  javascript: async () => (await import('@codemirror/lang-javascript')).javascript(),
  text: async () => [],
};

interface Options {
  value: string;
  language: Language;
  label: string;
  onchange(value: string): void;
}

/** Tab is left alone, so that the keyboard can always leave the editor. */
export function createEditor(parent: HTMLElement, { value, language, label, onchange }: Options) {
  const syntax = new Compartment();
  let known = value;
  let setting = false;
  const view = new EditorView({
    parent,
    state: EditorState.create({
      doc: value,
      extensions: [
        basicSetup,
        syntax.of([]),
        // The stock colours are made for a white page.
        syntaxHighlighting(classHighlighter),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && !setting) onchange((known = state.doc.toString()));
        }),
      ],
    }),
  });
  // Colours are a nicety, so the editor works before they load and if they never do.
  languages[language]().then(
    (support) => view.dispatch({ effects: syntax.reconfigure(support) }),
    () => undefined,
  );
  const lineAt = (line: number) =>
    view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));

  return {
    setValue(text: string) {
      if (text === known) return;
      [known, setting] = [text, true];
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      setting = false;
    },
    setProblems(problems: Problem[]) {
      const marks = problems.map(({ line, message }) => {
        const { from, to } = lineAt(line);
        return { from, to, message, severity: 'error' as const };
      });
      view.dispatch(setDiagnostics(view.state, marks));
    },
    destroy: () => view.destroy(),
  };
}
