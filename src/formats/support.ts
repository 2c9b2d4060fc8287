import { fold } from './nearest';

const NUMBER = /\d+(?:[.,]\d+)*/g;

/** The ways to read a figure, since `1,200` is 1200 here and 1.2 elsewhere. */
const readings = (figure: string): number[] => [
  Number(figure.replaceAll(',', '')),
  Number(figure.replaceAll('.', '').replace(',', '.')),
];

/** The figures in a reply that `known` does not hold, however they are spelled or rounded. */
export function unsupportedFigures(reply: string, known: string): string[] {
  const figures = reply.replace(/^\s*\d+[.)] /gm, '').match(NUMBER) ?? [];
  if (figures.length === 0) return [];
  const spelled = new Set([...(known.match(NUMBER) ?? []), ...(known.match(/\d+/g) ?? [])]);
  const values = [...spelled].flatMap(readings);
  const roundsTo = (wanted: number) => {
    const half = 0.5 / 10 ** (String(wanted).split('.')[1]?.length ?? 0);
    return values.some((value) => Math.abs(value - wanted) <= half);
  };
  return [
    ...new Set(
      figures.filter((figure) => !spelled.has(figure) && !readings(figure).some(roundsTo)),
    ),
  ];
}

const PATH = /[\p{L}\p{N}_/-]{2,}\.[a-z]{2,4}\b/gu;
/** Two capitalised words together in the middle of a sentence. */
const NAME = /(?<=\p{Ll},? )\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+/gu;

/** The figures, paths and names in a reply that `known` does not hold. */
export function unsupported(reply: string, known: string): string[] {
  const plain = fold(known);
  const lacks = (text: string) => !plain.includes(fold(text));
  const paths = (reply.match(PATH) ?? []).filter(lacks);
  const names = (reply.match(NAME) ?? []).filter((name) => name.split(' ').some(lacks));
  // A citation's line number is in no result's text.
  const figures = unsupportedFigures(reply.replace(/(?<=\.[a-z]{2,4}):\d+/g, ''), known);
  return [...new Set([...figures, ...paths, ...names])];
}
