import type { FileInfo } from '../../core/files';
import { isWithin } from '../../core/path';
import { pageAt, type DocumentText, type RankedPassage } from '../../core/workspace';
import { splitPassages } from './passages';
import { rerank } from './rerank';
import { queryTerms, termsOf, wordsOf } from '../../formats/terms';

/** BM25's saturation, and its allowance for length, which is small since passages are alike in that. */
const [K1, B] = [1.2, 0.4];
/** What a term is worth when it is in a passage's headings or path, against once in its text. */
const [HEADING, NAME] = [0.7, 0.8];
/** The share of a term's worth that goes to every passage of a file that holds it anywhere. */
const ELSEWHERE = 0.2;
/** Terms are scored rarest first, up to these. The commonest then count only in the reranking. */
const [MAX_TERMS, MAX_POSTINGS] = [48, 120_000];
const CANDIDATES = 60;
/** Base64 and the like: millions of terms that nobody searches for. A SHA-256 is just short enough to stay. */
const ENCODED = /[A-Za-z0-9+/]{65,}/g;

interface Source {
  path: string;
  version: string;
  document?: DocumentText;
  /** Its passages are numbered from `first` up to, but not including, `end`. */
  first: number;
  end: number;
  removed: boolean;
}

/** A posting is a passage's number times four, plus the field. It is repeated for each occurrence. */
const [IN_TEXT, IN_HEADING, IN_NAME] = [0, 1, 2];

/** BM25 over passages, in which headings, file names and the rest of the file also count. */
export class PassageIndex {
  #sources = new Map<string, Source>();
  #postings = new Map<string, number[]>();
  /** Each word's posting lists, so that a word is stemmed once. */
  #lists = new Map<string, number[][]>();
  #passages: { source: Source; start: number; end: number; line: number }[] = [];
  /** For each passage: its length, and its file's `first` and `end`. Flat, since scoring reads them in bulk. */
  #numbers: number[] = [];
  #characters = 0;
  #removed = 0;

  get mostlyRemoved(): boolean {
    return this.#removed > 1000 && this.#removed * 2 > this.#passages.length;
  }

  has(path: string): boolean {
    return this.#sources.has(path);
  }

  /** Drops each file that is not at the given version. */
  retain(versions: ReadonlyMap<string, string>): void {
    for (const [path, source] of this.#sources) {
      if (versions.get(path) === source.version) continue;
      source.removed = true;
      source.document = undefined;
      this.#removed += source.end - source.first;
      this.#sources.delete(path);
    }
  }

  /** `giveWay` is awaited now and then, since one large file can take seconds. */
  async add(
    { path, version }: FileInfo,
    document: DocumentText | undefined,
    giveWay: () => Promise<void>,
  ): Promise<void> {
    const spans = document ? splitPassages(document.text, !!document.pageLines) : [];
    const first = this.#passages.length;
    const source = { path, version, document, first, end: first + spans.length, removed: false };
    this.#sources.set(path, source);
    if (!document || !spans.length) return;
    this.#post(path.replaceAll('/', ' ').replace(/\.(?=[^.]*$)/, ' '), first, IN_NAME);
    for (const { start, end, line, headings } of spans) {
      const id = this.#passages.push({ source, start, end, line }) - 1;
      this.#characters += end - start;
      this.#numbers.push(end - start, first, source.end);
      this.#post(document.text.slice(start, end).replace(ENCODED, ' '), id, IN_TEXT);
      for (const heading of headings) this.#post(heading, id, IN_HEADING);
      if (id % 50 === 0) await giveWay();
    }
  }

  #post(text: string, id: number, field: number) {
    for (const word of wordsOf(text)) {
      let lists = this.#lists.get(word);
      if (!lists) {
        lists = termsOf(word).map((term) => {
          const list = this.#postings.get(term) ?? [];
          this.#postings.set(term, list);
          return list;
        });
        if (this.#lists.size > 200_000) this.#lists.clear();
        this.#lists.set(word, lists);
      }
      for (const list of lists) list.push(id * 4 + field);
    }
  }

  #rarity(holders: number): number {
    const others = Math.max(0, this.#passages.length - this.#removed - holders);
    return Math.log(1 + (others + 0.5) / (holders + 0.5));
  }

  /** Adds one term's worth to every passage's score, and gives the term's rarity. */
  #score(postings: number[], scores: Float32Array, hits: Uint8Array): number {
    const passages = this.#passages;
    let holders = 0;
    for (let i = 0, last = -1; i < postings.length; i++) {
      const id = (postings[i] ?? 0) >> 2;
      if (id !== last && (!this.#removed || !passages[id]?.source.removed)) holders++;
      last = id;
    }
    const rarity = this.#rarity(holders);
    const usual = this.#characters / passages.length;

    const numbers = this.#numbers;
    let fileEnd = 0;
    for (let i = 0; i < postings.length;) {
      const id = (postings[i] ?? 0) >> 2;
      let count = 0;
      let headed = 0;
      let named = 0;
      for (; i < postings.length && (postings[i] ?? 0) >> 2 === id; i++) {
        const field = (postings[i] ?? 0) & 3;
        if (field === IN_TEXT) count++;
        else if (field === IN_HEADING) headed = HEADING;
        else named = NAME;
      }
      hits[id] = 1;
      if (id >= fileEnd) {
        const first = numbers[id * 3 + 1] ?? 0;
        fileEnd = numbers[id * 3 + 2] ?? 0;
        if (named) hits.fill(1, first, fileEnd);
        // The longer the file, the less a word somewhere in it says about any one passage.
        const shared = rarity * (named + ELSEWHERE / Math.log10(9 + fileEnd - first));
        for (let other = first; other < fileEnd; other++)
          scores[other] = (scores[other] ?? 0) + shared;
      }
      const frequency = count / (1 - B + (B * (numbers[id * 3] ?? 0)) / usual) + headed;
      scores[id] = (scores[id] ?? 0) + (rarity * frequency * (K1 + 1)) / (frequency + K1);
    }
    return rarity;
  }

  search(query: string, folder: string, limit: number): RankedPassage[] {
    const scores = new Float32Array(this.#passages.length);
    // The rest of its file can raise a passage, but cannot alone make it a result.
    const hits = new Uint8Array(scores.length);
    const terms = [...queryTerms(query).keys()].flatMap((term) => {
      const postings = this.#postings.get(term);
      return postings ? [{ term, postings, rarity: this.#rarity(postings.length) }] : [];
    });
    const rarest = terms
      .toSorted((a, b) => a.postings.length - b.postings.length)
      .slice(0, MAX_TERMS);
    // Within a folder the rarest terms may match nothing, and then the commoner ones are needed.
    let room = folder ? Infinity : MAX_POSTINGS;
    for (const term of rarest) {
      room -= term.postings.length;
      if (room < 0 && term !== rarest[0]) break;
      term.rarity = this.#score(term.postings, scores, hits);
    }
    const rarities = new Map(
      terms.filter((term) => rarest.includes(term)).map(({ term, rarity }) => [term, rarity]),
    );

    const wanted = Math.max(CANDIDATES, limit);
    let best: number[] = [];
    let floor = 0;
    const trim = () => best.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)).slice(0, wanted);
    for (let id = 0; id < scores.length; id++) {
      if (!hits[id] || (scores[id] ?? 0) <= floor) continue;
      const source = this.#passages[id]?.source;
      if (!source || source.removed || !isWithin(source.path, folder)) continue;
      if (best.push(id) < wanted * 2) continue;
      best = trim();
      floor = scores[best.at(-1) ?? 0] ?? 0;
    }

    const found = trim().flatMap((id) => {
      const passage = this.#passages[id];
      if (!passage?.source.document) return [];
      const { path, document } = passage.source;
      const text = document.text.slice(passage.start, passage.end).replaceAll('\r', '').trimEnd();
      const { line } = passage;
      return { path, line, ...pageAt(document, line), text, score: scores[id] ?? 0 };
    });
    return rerank(found, rarities).slice(0, limit);
  }
}
