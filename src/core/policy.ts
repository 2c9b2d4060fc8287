import { z } from 'zod';
import { identifier } from './custom-tool';
import { rulesSchema } from './rule';

const address = z
  .url({ protocol: /^https?$/, error: 'Give an address that starts with http:// or https://' })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Leave the name and password out of the address');

/** What the user decides for every agent. No definition or package can change it. */
export const policySchema = z.strictObject({
  rules: rulesSchema.default([]),
  web: z
    .strictObject({ enabled: z.boolean().default(false), search_url: address.optional() })
    .prefault({}),
  mcp_servers: z
    .array(z.strictObject({ name: identifier, url: address, enabled: z.boolean().default(true) }))
    .default([]),
});
export type Policy = z.infer<typeof policySchema>;
export type McpServer = Policy['mcp_servers'][number];
