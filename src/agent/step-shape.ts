import { savedPath } from '../context/saved';
import { resolveAids } from '../core/aids';
import { currentTurn, entriesOf, succeeded } from '../core/entry';
import type { JsonSchema } from '../core/json-schema';
import type { Shape } from '../core/model';
import type { Session } from '../core/session';
import { baseName, type Tool } from '../core/tool';
import { requestOf } from './briefing/brief';
import { findMentions } from './briefing/mentions';
import { usableTools } from './control/gate';
import { earlierResults } from './calls/repeats';

/** Tools whose path must be one file that exists. The others take globs or new names. */
const GROUNDED = ['read_file'];
const MOST_PATHS = 200;

/** The calls that the next step may make. The grammar holds the model to them. */
export async function stepShape(session: Session): Promise<Shape> {
  const { agent, model, workspace, log } = session;
  const aids = resolveAids(agent.definition.aids, model.family);
  const last = entriesOf(currentTurn(log.entries), 'assistant').at(-1)?.calls.at(-1);
  const repeated = last ? earlierResults(log.entries, last) : [];
  // A model that asks again for what it was just told has nothing more to find out.
  const sated = aids.recovery && repeated.length > 1 && succeeded(repeated[0]?.status);
  const tools = sated ? [] : usableTools(session);
  const entries = aids.grounding ? await workspace.files.list() : [];
  const files = entries.filter(({ kind }) => kind === 'file').map(({ path }) => path);

  function schemaOf(tool: Tool): JsonSchema {
    const key = tool.pathArgument;
    if (
      !key ||
      !GROUNDED.includes(baseName(tool)) ||
      files.length === 0 ||
      files.length > MOST_PATHS
    )
      return tool.schema;
    // A missing file that the user named stays on offer, so that the model is told so and not steered onto another.
    const { missing } = findMentions(requestOf(session), entries);
    const saved = log.entries.flatMap((entry, index) =>
      entry.type === 'result' || entry.type === 'briefing' || entry.type === 'user'
        ? savedPath(index)
        : [],
    );
    return {
      ...tool.schema,
      properties: {
        ...tool.schema.properties,
        [key]: { type: 'string', enum: [...files, ...missing, ...saved] },
      },
    };
  }
  return {
    kind: 'step',
    calls: tools.map((tool) => ({ name: tool.name, schema: schemaOf(tool) })),
    text: true,
  };
}
