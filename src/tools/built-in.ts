import type { Tool } from '../core/tool';

// Each file beside this one exports one tool and nothing else; what they share lives in subfolders.
const modules = import.meta.glob<Record<string, Tool>>(['./*.ts', '!./built-in.ts'], {
  eager: true,
});

export const builtInTools: Tool[] = Object.values(modules).flatMap((tools) => Object.values(tools));
