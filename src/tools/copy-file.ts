import { defineTool } from '../core/tool';
import { transfer, transferAliases, transferParameters } from './files/transfer';

export const copyFile = defineTool({
  name: 'copy_file',
  aliases: ['cp', 'copy', 'duplicate', 'file_copy', 'copy_files'],
  parameterAliases: transferAliases,
  description: 'Copy a file, folder or glob.',
  example: { path: 'plan.md', to: 'plan-2.md' },
  parameters: transferParameters,
  effect: { kind: 'write', reversible: true },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'Copy',
  run: (args, context) => transfer('copy', args, context),
});
