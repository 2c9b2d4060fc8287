import { z } from 'zod';

/** Each aid is a switch. One that is left out follows the model's default. */
export const aidsSchema = z
  .strictObject({
    briefing: z.boolean(),
    checks: z.boolean(),
    recovery: z.boolean(),
    examples: z.boolean(),
    decisions: z.boolean(),
    grounding: z.boolean(),
  })
  .partial();

export type Aids = Required<z.infer<typeof aidsSchema>>;

export const aidDescriptions: Record<keyof Aids, string> = {
  briefing: 'Attach a map of the files, and the files, columns and passages that fit the message.',
  checks:
    'Send back a reply that lacks the change asked for, or has a figure that no result supports.',
  recovery: 'Refuse to run a failed call or a change again unchanged.',
  examples: 'Show example calls, as far as the fixed cost allows.',
  decisions: 'Break a request into small side questions, and offer only the calls that fit.',
  grounding: 'Offer only paths that exist, with a way to say that none fits.',
};

const knowledge = { briefing: true, checks: true, recovery: true, examples: true };

/** Aids that narrow the model's choices are on only for a family on which they measured better. */
export function resolveAids(chosen: Partial<Aids>, family: string): Aids {
  return { ...knowledge, decisions: family === 'smollm2', grounding: false, ...chosen };
}
