import type { AgentDefinition } from '../../core/agent';
import { coderAgent } from './coder';
import { filesAgent } from './files';
import { longWorkAgent } from './long-work';
import { reviewerAgent } from './reviewer';
import { supportAgent } from './support';

/** The first is the default. */
export const bundledAgents: AgentDefinition[] = [
  filesAgent,
  reviewerAgent,
  coderAgent,
  longWorkAgent,
  supportAgent,
];
