import type { Guide } from '../guide';
import { oneLine } from '../spans';

const EXAMPLES = {
  deletes: `User: get rid of the tmp folder
That deletes all of it.
User: delete the blurry shots in camera
That deletes some of it.
User: empty out downloads
That deletes all of it.
User: remove what I no longer need from work
That deletes some of it.
`,
  takes: `User: put the pictures from camera in archive
That takes all of it.
User: move the blurry shots to spare
That takes some of it.
User: move the stuff in downloads to desk
That takes all of it.
User: copy the important letters to safe
That takes some of it.
`,
};

/** The odds that a request about a folder sets no condition, rather than one that was not understood. */
export async function oddsOfAll(guide: Guide, verb: keyof typeof EXAMPLES): Promise<number> {
  const { all } = await guide.weighWords(
    {
      label: 'All of the folder?',
      prompt: `Say how much of the folder each request ${verb}.`,
      lead: `${EXAMPLES[verb]}User: ${oneLine(guide.request)}\nThat ${verb}`,
    },
    { all: 'all everything', some: 'some part' },
  );
  return all;
}
