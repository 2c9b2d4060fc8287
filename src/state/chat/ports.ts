import type { Sandbox } from '../../core/sandbox';
import type { App } from '../app';

export interface ChatPorts extends Pick<App, 'files' | 'models' | 'agents' | 'skills'> {
  sandbox: Sandbox;
}

export const loadEngine = async () => (await import('./engine')).engine;

export type Engine = Awaited<ReturnType<typeof loadEngine>>;
