import { z } from 'zod';

export const permissionSchema = z.enum(['allow', 'ask', 'deny']);

export const textTests = ['glob', 'regex'] as const;
export const numberTests = ['>', '>=', '<', '<=', '='] as const;

const arg = z.string().min(1);

const conditionSchema = z.discriminatedUnion('op', [
  z.strictObject({ arg, op: z.enum(textTests), value: z.string().min(1).max(500) }),
  z.strictObject({
    arg,
    op: z.enum(numberTests),
    value: z.number(),
    /** Compare the sum over this call and the chat's earlier ones, so that splitting gains nothing. */
    total: z.boolean().optional(),
  }),
]);
export type Condition = z.infer<typeof conditionSchema>;

const ruleSchema = z.strictObject({
  action: permissionSchema,
  /** A name, in which `*` stands for any text. */
  tool: z.string().min(1).default('*'),
  effect: z.enum(['read', 'write']).optional(),
  /** All must hold. The argument `path` stands for every file that the call touches. */
  when: z.array(conditionSchema).max(20).default([]),
  /** Told to the model on `deny`, and to the user on `ask`. */
  reason: z.string().max(300).optional(),
});
export type Rule = z.infer<typeof ruleSchema>;

export const rulesSchema = z.array(ruleSchema).max(200);

/** The rule's test in words, such as `issue_refund when total amount > 100`. */
export function describeRule({ tool, effect, when }: Rule): string {
  const tests = when.map((test) => {
    const total = 'total' in test && test.total ? 'total ' : '';
    const op = test.op === 'glob' ? 'is like' : test.op === 'regex' ? 'matches' : test.op;
    return `${total}${test.arg} ${op} ${test.value}`;
  });
  const subject = `${tool === '*' ? 'any tool' : tool}${effect ? ` that ${effect}s` : ''}`;
  return tests.length > 0 ? `${subject} when ${tests.join(' and ')}` : subject;
}
