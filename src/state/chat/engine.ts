import { parseToolCommand } from '../../agent/calls/by-hand';
import { commandsFor } from '../../agent/commands';
import { noModel } from '../../agent/no-model';
import { unloadSkill } from '../../agent/skill-loading';
import { endChat, resumeTurn, runToolByHand, runTurn } from '../../agent/turn';
import { warmTurn } from '../../agent/warm';
import { measure } from '../../context/meter';

/** All that the screen needs of the loop. It is kept out of the first screen's script. */
export const engine = {
  runTurn,
  resumeTurn,
  runToolByHand,
  parseToolCommand,
  endChat,
  unloadSkill,
  commandsFor,
  noModel,
  measure,
  warmTurn,
};
