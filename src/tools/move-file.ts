import { defineTool } from '../core/tool';
import { transfer, transferAliases, transferParameters } from './files/transfer';

export const moveFile = defineTool({
  name: 'move_file',
  aliases: ['mv', 'move', 'rename', 'rename_file', 'file_move', 'move_files'],
  parameterAliases: transferAliases,
  description: 'Move or rename a file, folder or glob.',
  example: { path: 'inbox/*.png', to: 'pictures/' },
  parameters: transferParameters,
  effect: { kind: 'write', reversible: true },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'Move',
  run: (args, context) => transfer('move', args, context),
});
