export const pageTitles = {
  chat: 'Chat',
  models: 'Models',
  agents: 'Agents',
  skills: 'Skills',
  lab: 'Lab',
  device: 'This device',
};

export type Page = keyof typeof pageTitles;

export type Overlay =
  | { kind: 'palette' | 'keys' | 'audit' | 'rename' | 'delete' }
  | { kind: 'resend'; entry: number; text: string }
  /** Without `entry`, the prompt that would be sent next. */
  | { kind: 'inspector'; entry?: number };

const isPage = (name = ''): name is Page => Object.hasOwn(pageTitles, name);

/** Where the user is. The page is kept in the address, so Back and a reload work. */
export class NavState {
  page = $state<Page>('chat');
  /** The side column that is open over a narrow screen. */
  drawer = $state<'chats' | 'files'>();
  overlay = $state.raw<Overlay>();

  constructor() {
    const read = () => {
      const name = location.hash.split('/')[1];
      this.page = isPage(name) ? name : 'chat';
    };
    addEventListener('hashchange', read);
    read();
  }

  go(page: Page): void {
    this.page = page;
    this.drawer = undefined;
    location.hash = `#/${page}`;
  }
}
