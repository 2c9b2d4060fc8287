import type { Agent, AgentDefinition } from '../core/agent';
import type { Model } from '../core/model';
import type { Sandbox } from '../core/sandbox';
import type { Workspace } from '../core/workspace';
import type { Setup } from './experiment';
import type { FileSet } from './tasks/task';

/** What the lab needs from the page or the command line. */
export interface Bench {
  /** Tasks that run at the same time have different lanes, from 0. */
  model(setup: Setup, lane: number): Promise<Model>;
  agent(nameOrDefinition: string | AgentDefinition): Promise<Agent>;
  /** A workspace that holds only these files, and is thrown away on `close`. */
  scratch(files: FileSet): Promise<Workspace & { close(): unknown }>;
  sandbox: Sandbox;
}
