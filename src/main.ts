import { mount } from 'svelte';
import './ui/kit/theme.css';
import { createApp } from './app/app';
import { reloadLatest } from './app/updates';
import { messageOf } from './core/failure';
import App from './ui/App.svelte';
import StartFailure from './ui/shell/StartFailure.svelte';

const target = document.body;
const notice = Object.assign(document.createElement('p'), { className: 'page', role: 'status' });

createApp((message) => target.append(Object.assign(notice, { textContent: message })))
  .finally(() => notice.remove())
  .then((app) => mount(App, { target, props: { app } }))
  .catch((error: unknown) =>
    mount(StartFailure, { target, props: { message: messageOf(error), onretry: reloadLatest } }),
  );
